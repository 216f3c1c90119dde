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
              -DPATHWISE_QUICK=ON -DCMAKE_BUILD_TYPE=None --log-level=WARNING --no-warn-unused-cli)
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
    stamp = Path.join(@build, "options")
    options = Enum.join([@root | @options], "\n")

    # The folder may come from another version of the package, or from another place.
    if File.read(stamp) != {:ok, options} do
      Mix.shell().info("Building the pathwise engine, once for all Mix environments")
      File.rm_rf!(@build)
      cmake(["-S", @root, "-B", @build | @options])
      File.write!(stamp, options)
    end

    cmake(["--build", @build, "--target", "pathwise", "-j", "#{System.schedulers_online()}"])
    Path.join(@build, "pathwise")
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
    options = [:binary, :exit_status, :stderr_to_stdout, line: 65_536, args: arguments]
    follow(Port.open({:spawn_executable, System.find_executable("cmake")}, options), 0, [])
  end

  # Shows each further tenth of the build, and keeps the compiler's messages in case it fails.
  @spec follow(port, non_neg_integer, iodata) :: :ok
  defp follow(port, shown, messages) do
    receive do
      {^port, {:data, {_, "-- " <> _}}} ->
        follow(port, shown, messages)

      {^port, {:data, {_, <<"[", percent::binary-size(3), "%] ", step::binary>>}}} ->
        tenths = percent |> String.trim() |> String.to_integer() |> div(10)
        is_news = tenths > shown and not String.contains?(step, "Built target")
        if is_news, do: Mix.shell().info("Building the pathwise engine: #{tenths * 10}%")
        follow(port, if(is_news, do: tenths, else: shown), messages)

      {^port, {:data, {_, line}}} ->
        follow(port, shown, [messages, line, "\n"])

      {^port, {:exit_status, 0}} ->
        :ok

      {^port, {:exit_status, _}} ->
        Mix.raise("ex_cuter cannot build its engine:\n\n" <> IO.iodata_to_binary(messages))
    end
  end
end
