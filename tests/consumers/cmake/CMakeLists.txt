# An engine that gets randomtick in one of three ways. tools/check_consumers
# copies the programs here.

cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

if(WAY STREQUAL find_package)
  find_package(randomtick 0.2 REQUIRED)
elseif(WAY STREQUAL add_subdirectory)
  add_subdirectory("${SOURCE}" randomtick)
else()
  include(FetchContent)
  FetchContent_Declare(randomtick GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${COMMIT}" SOURCE_DIR "${SOURCE}")
  FetchContent_MakeAvailable(randomtick)
endif()

function(program name)
  if(name IN_LIST PROGRAMS)
    add_executable(${name} ${name}.cc)
    target_link_libraries(${name} PRIVATE ${ARGN})
  endif()
endfunction()
program(app randomtick::resources randomtick::selection randomtick::world)
program(engine randomtick::c)
program(load_world randomtick::anvil)
program(own_storage randomtick::selection)
