cmake_minimum_required(VERSION 3.18)
project(game CXX)

find_package(cairn 1.0 REQUIRED)
add_executable(game game.cpp)
target_link_libraries(game cairn::cairn)
