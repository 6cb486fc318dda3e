cmake_minimum_required(VERSION 3.25)
project(own_pass LANGUAGES CXX)

find_package(hlofuzz REQUIRED)
hlofuzz_add_program(fuzz_own_pass cancel_subtraction.cc)
