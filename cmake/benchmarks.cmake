# Each bench/bench_NAME.c is one program, linked with what they share.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS bench/bench_*.c)
foreach(source ${sources})
  get_filename_component(program ${source} NAME_WE)
  add_executable(${program} EXCLUDE_FROM_ALL ${source} bench/measure.c bench/libraries.c)
  target_link_libraries(${program} PRIVATE engine)
  target_compile_definitions(${program} PRIVATE PW_BINARY="${PROJECT_BINARY_DIR}/pathwise")
  add_dependencies(benchmarks ${program})
endforeach()
# This one measures the programs that a test generates.
target_sources(bench_schedules PRIVATE tests/support/lang/beam_schedules.c)
target_include_directories(bench_schedules PRIVATE tests)
