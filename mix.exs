Code.require_file("elixir/compiler.exs", __DIR__)

defmodule ExCuter.MixProject do
  use Mix.Project

  @spec project() :: keyword
  def project do
    [
      app: :ex_cuter,
      version: "0.2.0",
      elixir: "~> 1.14",
      description: "Concolic testing for Elixir and Erlang, on the pathwise engine",
      compilers: [:pathwise | Mix.compilers()],
      elixirc_paths: ["elixir/lib"] ++ own_test_paths(Mix.env()),
      test_paths: ["elixir/test"]
    ]
  end

  @spec application() :: keyword
  def application, do: [mod: {ExCuter.Application, []}]

  # A dependency is compiled in :prod, so this applies only to the package's own tests.
  @spec own_test_paths(atom) :: [Path.t()]
  defp own_test_paths(:test), do: ["elixir/test/programs"]
  defp own_test_paths(_), do: []
end
