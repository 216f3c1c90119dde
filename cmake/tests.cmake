# Each tests/**/test_NAME.c is one cmocka program, linked with everything in tests/support.
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_LIBRARY)
  message(STATUS "No cmocka: building without the tests")
  return()
endif()
# Each test links the whole engine, which mold does several times faster.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=mold HAS_MOLD)
enable_testing()
add_custom_target(tests)

file(GLOB sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(test_support PUBLIC tests)
target_link_options(test_support PUBLIC $<$<BOOL:${HAS_MOLD}>:-fuse-ld=mold>)
target_link_libraries(test_support PUBLIC engine ${CMOCKA_LIBRARY})
target_compile_definitions(test_support PUBLIC PW_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                           PW_BINARY="${PROJECT_BINARY_DIR}/pathwise")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} tests/test_*.c)
if(NOT PATHWISE_HAS_C)
  list(FILTER sources EXCLUDE REGEX "^tests/(lang/c|cli|examples)/")
endif()
if(NOT PATHWISE_HAS_BEAM)
  list(FILTER sources EXCLUDE REGEX "^tests/lang/beam/")
endif()
foreach(source ${sources})
  string(REGEX REPLACE "^tests/(.*)/test_(.*)\\.c$" "\\1/\\2" name ${source})
  string(REPLACE "/" "_" program test_${name})
  add_executable(${program} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${program} PRIVATE test_support)
  add_dependencies(tests ${program})
  add_test(NAME ${name} COMMAND ${program} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# The Mix package's tests, on this build's engine.
find_program(MIX mix)
if(PATHWISE_HAS_BEAM AND MIX)
  add_test(NAME elixir/package COMMAND ${MIX} test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(elixir/package PROPERTIES ENVIRONMENT
    "PATHWISE_BINARY=${PROJECT_BINARY_DIR}/pathwise;MIX_BUILD_ROOT=${PROJECT_BINARY_DIR}/mix")
endif()
