# For projects that use randomtick; see docs/building.md. Bazel builds the tests.

cmake_minimum_required(VERSION 4.4)
file(STRINGS bindings/c/randomtick.h version REGEX "^#define RANDOMTICK_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(randomtick VERSION ${version} LANGUAGES C CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "randomtick needs GCC 16 or later, not ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

option(RANDOMTICK_C_ONLY "Build only the C library, which needs no Abseil" OFF)
option(RANDOMTICK_CORE_ONLY "Leave out resources, anvil and the census" OFF)
option(RANDOMTICK_FETCH_ALL "Also fetch the libraries that only those need" ${PROJECT_IS_TOP_LEVEL})
option(RANDOMTICK_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
set(RANDOMTICK_ARCHIVES "$ENV{RANDOMTICK_ARCHIVES}" CACHE STRING "URL of a directory of the libraries' archives, in place of their makers' sites")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(BUILD_SHARED_LIBS OFF)
# Abseil is some ninety libraries, of which a program should load those it uses.
set(as_needed "$<$<PLATFORM_ID:Linux>:LINKER:--as-needed>")

include(GNUInstallDirs)
include(cmake/libraries.cmake)
include(cmake/targets.cmake)

# Only Bazel builds these programs and test helpers.
assign_files(resources/print_facts.cc resources/check_rest_rules.cc resources/internal/make_block_table.cc
  resources/internal/rest_check.* world/anvil/internal/test_saves.*)
# Each of these includes itself once for each Highway target, so it is compiled alone.
set(vector_sources world/internal/bit_streams.cc world/internal/byte_kernels.cc selection/internal/index/cell_set.cc
  selection/internal/sampled/cell_list.cc base/variates.cc selection/internal/sequence/draw_filter.cc)

copy_headers(census resources/cli)
copy_headers(base world world/internal world/anvil world/anvil/internal resources resources/internal
  selection selection/internal selection/internal/*)
set(installed_headers ${files})
configure_file(bindings/c/randomtick.h include/randomtick/randomtick.h COPYONLY)

# The core, with the files of other packages that it uses.
find_highway()
add_package(core STATIC SOURCES selection/internal/*.cc selection/internal/*/*.cc ${vector_sources}
  world/packing.cc world/internal/chunk_slots.cc world/internal/height_range.cc
  resources/facts.cc resources/internal/rest_tables.cc
  LINKS hwy::hwy)

add_package(c SHARED SOURCES bindings/c/internal/*.cc PRIVATE_LINKS randomtick::core)
target_compile_definitions(randomtick_c PRIVATE $<$<PLATFORM_ID:Windows>:RANDOMTICK_BUILDING_DLL>)
target_link_options(randomtick_c PRIVATE
  "$<$<PLATFORM_ID:Linux,FreeBSD>:LINKER:--no-undefined,--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map>"
  "$<$<PLATFORM_ID:Darwin>:LINKER:-exported_symbol,_randomtick_*>")
set_target_properties(randomtick_c PROPERTIES
  OUTPUT_NAME randomtick VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

foreach(name deflate lz4 xxhash)
  set(${name} "")
endforeach()
if(RANDOMTICK_C_ONLY)
  set(RANDOMTICK_CORE_ONLY ON)
else()
  find_abseil()
  # The examples use ABSL_CHECK_OK, so it comes too. It costs nothing unless used.
  add_package(world STATIC SOURCES base/status.cc world/*.cc world/internal/*.cc
    LINKS randomtick::core absl::absl_check absl::cleanup absl::flat_hash_map absl::flat_hash_set absl::function_ref
    absl::inlined_vector absl::status absl::status_macros absl::statusor absl::str_format absl::strings)
  add_package(facts STATIC SOURCES resources/rest_rules.cc LINKS randomtick::world)
  add_package(selection STATIC SOURCES selection/*.cc LINKS randomtick::facts)
endif()
if(NOT RANDOMTICK_CORE_ONLY)
  find_other_libraries()
endif()
if(NOT RANDOMTICK_CORE_ONLY AND TARGET re2::re2 AND TARGET simdjson::simdjson)
  add_package(resources STATIC SOURCES resources/*.cc resources/internal/*.cc
    LINKS randomtick::facts re2::re2 simdjson::simdjson)
  target_compile_options(randomtick_resources PRIVATE "--embed-dir=${PROJECT_SOURCE_DIR}")
endif()
if(TARGET randomtick::resources AND deflate AND lz4 AND xxhash)
  add_package(anvil STATIC SOURCES world/anvil/*.cc world/anvil/internal/*.cc
    LINKS randomtick::resources ${deflate} Threads::Threads PRIVATE_LINKS ${lz4} ${xxhash})
  add_executable(randomtick-census)
  add_sources(randomtick-census base/*.cc resources/cli/*.cc census/*.cc)
  target_link_libraries(randomtick-census PRIVATE randomtick::anvil randomtick::selection
    absl::flags absl::flags_parse absl::flags_usage)
endif()

if(RANDOMTICK_INSTALL)
  include(cmake/install.cmake)
else()
  # Only what the engine links is built.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
