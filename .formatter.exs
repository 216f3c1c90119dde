locals_without_parens = [
  cuter_test: 4,
  cuter_test: 5,
  cuter_test: 6,
  cuter_property: 3,
  cuter_property: 4,
  assume: 1,
  assert_error_found: 1,
  assert_errors_found: 1,
  assert_error_satisfies: 1,
  assert_growth: 4,
  assert_growth: 5
]

[
  inputs: [
    "{mix,.formatter}.exs",
    "{elixir,runtime}/**/*.{ex,exs}",
    "tests/lang/beam/oracle/*.exs"
  ],
  locals_without_parens: locals_without_parens,
  export: [locals_without_parens: locals_without_parens]
]
