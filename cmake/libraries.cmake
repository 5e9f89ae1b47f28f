# Uses each outside library as the engine has defined it, or as it is installed.
# Failing both, it fetches the pinned release and links it statically.

include(FetchContent)

# Downloads and unpacks a release, and adds its CMake project unless told
# SOURCES_ONLY. Sets `source_dir`.
function(fetch name version url sha256)
  cmake_path(GET url FILENAME file_name)
  if(RANDOMTICK_ARCHIVES)
    set(url "${RANDOMTICK_ARCHIVES}/${file_name}")
  endif()
  # FetchContent could download it too, but its error would not say what to do.
  set(archive "${PROJECT_BINARY_DIR}/archives/${file_name}")
  if(NOT EXISTS "${archive}")
    message(STATUS "randomtick: fetching ${url}")
    file(DOWNLOAD "${url}" "${archive}.part" STATUS status INACTIVITY_TIMEOUT 30)
    list(POP_FRONT status failed)
    if(NOT failed)
      file(SHA256 "${archive}.part" found)
      string(COMPARE NOTEQUAL ${found} ${sha256} failed)
      set(status "its SHA-256 is not ${sha256}")
    endif()
    if(failed)
      message(FATAL_ERROR
        " randomtick needs ${name} ${version}, which is not installed and could not be fetched:\n"
        "   ${url}: ${status}\n"
        " Install it and name its prefix in CMAKE_PREFIX_PATH. With micromamba, this installs all:\n"
        "   export CMAKE_PREFIX_PATH=$(${PROJECT_SOURCE_DIR}/tools/libraries)\n"
        " With -DRANDOMTICK_CORE_ONLY=ON, only Abseil 20260526 and Highway 1.4 are needed;\n"
        " with -DRANDOMTICK_C_ONLY=ON, only Highway.")
    endif()
    file(RENAME "${archive}.part" "${archive}")
  endif()
  set(options SYSTEM)
  if(SOURCES_ONLY IN_LIST ARGN)
    list(APPEND options SOURCE_SUBDIR no-project)
  endif()
  FetchContent_Declare(${name} URL "${archive}" ${options})
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR source_dir)
  return(PROPAGATE source_dir)
endfunction()

# Sets `must_fetch` if `target` is neither defined nor installed.
macro(look_for target)
  if(NOT TARGET ${target})
    find_package(${ARGN} CONFIG QUIET GLOBAL)
  endif()
  set(must_fetch ON)
  if(TARGET ${target})
    set(must_fetch OFF)
  endif()
endmacro()

function(find_abseil)
  look_for(absl::status absl 20260526)
  if(must_fetch)
    set(ABSL_ENABLE_INSTALL ${RANDOMTICK_INSTALL})
    fetch(Abseil 20260526.0
      https://github.com/abseil/abseil-cpp/releases/download/20260526.0/abseil-cpp-20260526.0.tar.gz
      6e1aee535473414164bf83e4ebc40240dec71a4701f8a642d906e95bea1aea0c)
  endif()
  if(NOT TARGET absl::status_macros)
    message(FATAL_ERROR "randomtick needs Abseil 20260526, but this project has an older one.")
  endif()
endfunction()

function(find_highway)
  if(NOT TARGET hwy)
    look_for(hwy::hwy hwy 1.4)
  endif()
  if(must_fetch AND NOT TARGET hwy)
    foreach(part CONTRIB EXAMPLES TESTS)
      set(HWY_ENABLE_${part} OFF)
    endforeach()
    set(HWY_ENABLE_INSTALL ${RANDOMTICK_INSTALL})
    set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)  # So that those outrank its cache.
    fetch(Highway 1.4.0
      https://github.com/google/highway/releases/download/1.4.0/highway-1.4.0.tar.gz
      36f672ab48ddb3c8555e9e89e16fe400cd7d16c6eb455a1a3d0c146a63ababdc)
  endif()
  if(NOT TARGET hwy::hwy)
    add_library(hwy::hwy ALIAS hwy)
  endif()
endfunction()

# For a library of one C file, which need not come with a CMake package. Sets
# the variable `name` to what to link, if it could be had.
function(find_small_library name version source url sha256)
  find_package(PkgConfig QUIET)
  if(PkgConfig_FOUND)
    pkg_check_modules(randomtick_${name} QUIET IMPORTED_TARGET GLOBAL lib${name}>=${version})
  endif()
  if(randomtick_${name}_FOUND)
    set(${name} "$<BUILD_INTERFACE:PkgConfig::randomtick_${name}>"
      "$<INSTALL_INTERFACE:${randomtick_${name}_LINK_LIBRARIES}>" PARENT_SCOPE)
  elseif(RANDOMTICK_FETCH_ALL)
    fetch(${name} ${version} ${url} ${sha256} SOURCES_ONLY)
    cmake_path(GET source PARENT_PATH folder)
    add_library(randomtick_${name} STATIC "${source_dir}/${source}")
    target_include_directories(randomtick_${name} SYSTEM PUBLIC "$<BUILD_INTERFACE:${source_dir}/${folder}>")
    set(${name} randomtick_${name} PARENT_SCOPE)
  endif()
endfunction()

# Those of resources and anvil. Sets `deflate`, `lz4` and `xxhash`.
function(find_other_libraries)
  find_package(Threads REQUIRED GLOBAL)

  look_for(re2::re2 re2 11)
  if(must_fetch AND RANDOMTICK_FETCH_ALL)
    set(RE2_INSTALL ${RANDOMTICK_INSTALL})
    fetch(RE2 2025-11-05
      https://github.com/google/re2/releases/download/2025-11-05/re2-2025-11-05.zip
      c7b1a7a7c68d2d7cf8d343dc56655c1b5a8c8aadedc017db453d4c1d8913b844)
  endif()

  look_for(simdjson::simdjson simdjson 4.6)
  if(must_fetch AND RANDOMTICK_FETCH_ALL)
    set(SIMDJSON_INSTALL ${RANDOMTICK_INSTALL})
    fetch(simdjson 4.6.11
      https://github.com/simdjson/simdjson/archive/v4.6.11.tar.gz
      61d948fc24f0d793829ad658058e7597d064988a89b4607ea02e401a82df98ff)
  endif()

  if(NOT TARGET libdeflate::libdeflate_static)
    look_for(libdeflate::libdeflate_shared libdeflate 1.26)
  endif()
  if(RANDOMTICK_FETCH_ALL AND NOT TARGET libdeflate::libdeflate_static AND must_fetch)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)  # So that these outrank its options.
    set(LIBDEFLATE_BUILD_SHARED_LIB OFF)
    set(LIBDEFLATE_BUILD_GZIP OFF)
    set(LIBDEFLATE_INSTALL ${RANDOMTICK_INSTALL})
    fetch(libdeflate 1.26
      https://github.com/ebiggers/libdeflate/releases/download/v1.26/libdeflate-1.26.tar.gz
      125856d4656e0feab660f94842f835923410c9281fedbcee64598c918da42b5a)
  endif()
  foreach(kind shared static)
    if(TARGET libdeflate::libdeflate_${kind})
      set(deflate libdeflate::libdeflate_${kind})
    endif()
  endforeach()

  find_small_library(lz4 1.10.0 lib/lz4.c
    https://github.com/lz4/lz4/releases/download/v1.10.0/lz4-1.10.0.tar.gz
    537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b)
  find_small_library(xxhash 0.8.3 xxhash.c
    https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
    aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
  return(PROPAGATE deflate lz4 xxhash)
endfunction()
