#include "randomtick/base/output_file.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <string>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/base/files.h"

namespace randomtick {
namespace {

using testing::HasSubstr;

TEST(OutputFile, BadPathsFailEarly) {
  EXPECT_THAT(CheckOutputs({testing::TempDir() + "/missing/out.csv"}).message(),
              HasSubstr("No such file"));
  EXPECT_THAT(CheckOutputs({testing::TempDir()}).message(),
              HasSubstr("Is a directory"));
  EXPECT_THAT(CheckOutputs({"level.dat"}).message(),
              HasSubstr("a world's file"));
  EXPECT_THAT(WriteOutputs({{"/dev/full", "text"}}).message(),
              HasSubstr("No space left"));
}

TEST(OutputFile, TwoWithOnePathAreRefused) {
  const std::string folder = testing::TempDir();
  EXPECT_THAT(CheckOutputs({folder + "/a", "", folder + "/./a"}).message(),
              HasSubstr("the same file"));
  ASSERT_TRUE(WriteOutputs({{folder + "/b", "text"}}).ok());
  std::filesystem::create_symlink("b", folder + "/link");
  EXPECT_FALSE(CheckOutputs({folder + "/b", folder + "/link"}).ok());
  EXPECT_TRUE(CheckOutputs({"", "", "/dev/null", "/dev/null", "-"}).ok());
}

TEST(OutputFile, OneThatFailsDoesNotStopTheOthers) {
  const std::string path = testing::TempDir() + "/second";
  EXPECT_FALSE(WriteOutputs({{"/dev/full", "1"}, {"", "2"}, {path, "3"}}).ok());
  EXPECT_EQ(ReadFile(path, 100).value(), "3");
}

TEST(OutputFile, AnOpenStreamIsAddedTo) {
  const std::string log = testing::TempDir() + "/log";
  const int stream = open(log.c_str(), O_WRONLY | O_CREAT, 0600);
  const std::string path = "/dev/fd/" + std::to_string(stream);
  ASSERT_EQ(write(stream, "1", 1), 1);
  EXPECT_FALSE(ReplacesAFile(path));
  EXPECT_TRUE(CheckOutputs({path}).ok());
  EXPECT_TRUE(WriteOutputs({{path, "2"}}).ok());
  ASSERT_EQ(write(stream, "3", 1), 1);
  close(stream);
  EXPECT_EQ(ReadFile(log, 100).value(), "123");
  EXPECT_TRUE(ReplacesAFile(log));
}

TEST(OutputFile, AFailedWriteLeavesTheOldFile) {
  const std::filesystem::path folder = testing::TempDir() + "/résultats ici";
  std::filesystem::create_directory(folder);
  ASSERT_TRUE(WriteOutputs({{folder / "out.csv", "old"}}).ok());
  ASSERT_TRUE(CheckOutputs({folder / "out.csv"}).ok());

  // A limit on file sizes stands for a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit before = {};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small = {100, before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  const absl::Status status =
      WriteOutputs({{folder / "out.csv", std::string(1000, 'x')}});
  setrlimit(RLIMIT_FSIZE, &before);

  EXPECT_FALSE(status.ok());
  EXPECT_EQ(ReadFile(folder / "out.csv", 100).value(), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 1);
}

}  // namespace

}  // namespace randomtick
