defmodule Mix.Tasks.Compile.Pathwise do
  @moduledoc """
  Builds the engine, without its other front ends, and puts it in the package's `priv` folder.

  The build folder is beside the sources, so all Mix environments share it. If `PATHWISE_BINARY`
  names an engine, that one is used and nothing is built.
  """
  use Mix.Task.Compiler

  @root Path.expand("..", __DIR__)
  @build Path.join(@root, "build-mix")
  @options ~w(-DPATHWISE_BEAM=REQUIRED -DPATHWISE_C=OFF -DPATHWISE_PHP=OFF -DPATHWISE_TESTS=OFF
              -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2
              --log-level=WARNING --no-warn-unused-cli)
  @tools [
    {"cmake", apt: "cmake", brew: "brew install cmake", nix: "cmake"},
    {"make", apt: "make", brew: "xcode-select --install", nix: "gnumake"},
    {"cc", apt: "gcc libc6-dev", brew: "xcode-select --install", nix: "gcc"}
  ]

  @impl true
  @spec run([String.t()]) :: {:ok, []}
  def run(_arguments) do
    priv = Path.join(Mix.Project.app_path(), "priv")
    engine = System.get_env("PATHWISE_BINARY") || build()
    File.mkdir_p!(priv)
    # A running engine cannot be overwritten, but it can be replaced.
    File.cp!(engine, Path.join(priv, "pathwise.new"))
    File.rename!(Path.join(priv, "pathwise.new"), Path.join(priv, "pathwise"))
    {:ok, []}
  end

  @spec build() :: Path.t()
  defp build do
    Enum.each(@tools, &require_tool/1)
    engine = Path.join(@build, "pathwise")

    unless File.exists?(engine) do
      Mix.shell().info("Building the pathwise engine, once for all Mix environments")
      cmake(["-S", @root, "-B", @build | @options])
    end

    cmake(["--build", @build, "--target", "pathwise", "-j", "#{System.schedulers_online()}"])
    engine
  end

  @spec require_tool({String.t(), keyword}) :: :ok
  defp require_tool({program, install}) do
    named_otherwise = program == "cc" and System.get_env("CC") != nil

    unless named_otherwise or System.find_executable(program) != nil do
      Mix.raise("""
      ex_cuter cannot build its engine: #{program} is missing. Install it with one of:

        Debian, Ubuntu:  sudo apt-get install #{install[:apt]}
        macOS:           #{install[:brew]}
        Nix:             nix-shell -p #{install[:nix]}
      """)
    end

    :ok
  end

  @spec cmake([String.t()]) :: :ok
  defp cmake(arguments) do
    case System.cmd("cmake", arguments, stderr_to_stdout: true) do
      {_, 0} ->
        :ok

      {output, _} ->
        Mix.raise("ex_cuter cannot build its engine:\n\n" <> without_progress(output))
    end
  end

  @spec without_progress(String.t()) :: String.t()
  defp without_progress(output), do: String.replace(output, ~r/^(-- |\[ *\d+%\] ).*\n/m, "")
end
