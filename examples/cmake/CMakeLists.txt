cmake_minimum_required(VERSION 4.4)
project(engine LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(randomtick 0.2 REQUIRED COMPONENTS c)
add_executable(engine engine.cc)
target_link_libraries(engine PRIVATE randomtick::c)
