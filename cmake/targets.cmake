# Makes targets from the files of whole directories.

set(with_exceptions "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fexceptions>")

# Sets `files` to the matches of the glob patterns, without tests, benchmarks and
# the `assigned_files`, to which it adds them.
function(assign_files)
  file(GLOB files RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ${ARGN})
  list(FILTER files EXCLUDE REGEX "_(test|benchmark)\\.cc$")
  list(REMOVE_ITEM files ${assigned_files})
  list(APPEND assigned_files ${files})
  return(PROPAGATE files assigned_files)
endfunction()

# Makes headers includable as "randomtick/PATH", whatever the checkout is called.
# Sets `files` to them.
function(copy_headers)
  list(TRANSFORM ARGN APPEND "/*.h")
  assign_files(${ARGN})
  foreach(header IN LISTS files)
    configure_file(${header} include/randomtick/${header} COPYONLY)
  endforeach()
  return(PROPAGATE files)
endfunction()

# Adds the sources that match the glob patterns to `target`. Most of a file's
# compile time is spent on headers, so each directory is compiled as one unit.
function(add_sources target)
  assign_files(${ARGN})
  target_sources(${target} PRIVATE ${files})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS files)
    cmake_path(GET source PARENT_PATH directory)
    string(MAKE_C_IDENTIFIER ${directory} group)
    if(NOT source IN_LIST vector_sources)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  return(PROPAGATE assigned_files)
endfunction()

# Makes the library randomtick::NAME.
function(add_package name type)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LINKS;PRIVATE_LINKS")
  add_library(randomtick_${name} ${type})
  add_library(randomtick::${name} ALIAS randomtick_${name})
  add_sources(randomtick_${name} ${arg_SOURCES})
  set_target_properties(randomtick_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(randomtick_${name}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(randomtick_${name} PUBLIC ${arg_LINKS} PRIVATE ${arg_PRIVATE_LINKS})
  # A fused or reordered multiplication would change the hits that a seed gives.
  # An engine may have disabled exceptions, but the C library catches its own.
  target_compile_options(randomtick_${name} PRIVATE ${with_exceptions}
    "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-fast-math;-ffp-contract=off>")
  if(type STREQUAL STATIC)
    target_link_options(randomtick_${name} INTERFACE ${as_needed})
    target_compile_features(randomtick_${name} PUBLIC cxx_std_23)
  endif()
  return(PROPAGATE assigned_files)
endfunction()
