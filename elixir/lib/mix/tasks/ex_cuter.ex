defmodule Mix.Tasks.ExCuter do
  @shortdoc "Finds the inputs that make a function fail"
  @moduledoc """
  Compiles the project, and prints the calls that make a function fail.

      mix ex_cuter MyModule my_function '[0]' [--depth 15] [--timeout 30000]
      mix ex_cuter MyModule [--start my_app] [--setup 'MyApp.Cache.put(:a, 1)']
      mix ex_cuter

  The list holds sample arguments, and `^` pins one. With only a module, every exported function that
  has a `@spec` or a doctest is tested, and with none, those of the whole project. `--timeout` is in
  milliseconds. `--start` and `--setup` prepare what the call needs.
  Other options go to `pathwise bugs`; see `mix ex_cuter --help`.

  Exits with 0 if nothing fails, 1 if something does, 2 on bad input, and 3 if nothing was found but
  the search was cut short.
  """
  use Mix.Task
  alias ExCuter.{Call, Engine}

  @usage "usage: mix ex_cuter [MODULE [FUNCTION '[ARGUMENTS]']] [--depth N] [--timeout MILLISECONDS]"

  @impl true
  @spec run([String.t()]) :: :ok
  def run(["--help"]), do: finish(Engine.show("bugs", ExCuter, ["--help"]))

  def run(words) do
    {names, flags} = Enum.split_while(words, &(not String.starts_with?(&1, "-")))
    {code, subject} = subject(names)
    flags = subject ++ convert_timeout(flags)
    Mix.Task.run("app.config")
    finish(Engine.show("bugs", code, flags))
  end

  @spec finish({:ok, integer} | {:error, ExCuter.reason()}) :: :ok
  defp finish({:ok, 0}), do: :ok
  defp finish({:ok, status}), do: exit({:shutdown, status})
  defp finish({:error, reason}), do: refuse(ExCuter.format_error(reason))

  @spec subject([String.t()]) :: {Engine.code(), [String.t()]}
  defp subject([]), do: {{:folders, project_folders()}, []}
  defp subject([name]), do: {module(name), ["--module", inspect(module(name))]}

  defp subject([name, function, arguments]) do
    function = function |> String.trim_leading(":") |> String.to_atom()
    {module(name), ["--call", Call.source(module(name), function, arguments(arguments))]}
  end

  defp subject(_), do: refuse(@usage)

  @spec project_folders() :: [Path.t()]
  defp project_folders do
    Mix.Project.get!()
    apps = Map.keys(Mix.Project.apps_paths() || %{Mix.Project.config()[:app] => "."})
    for app <- apps, do: Path.join([Mix.Project.build_path(), "lib", "#{app}", "ebin"])
  end

  @spec module(String.t()) :: module
  defp module(<<first, _::binary>> = name) when first in ?A..?Z, do: Module.concat([name])
  defp module(name), do: name |> String.trim_leading(":") |> String.to_atom()

  @spec arguments(String.t()) :: [String.t()]
  defp arguments(text) do
    case Code.string_to_quoted(text) do
      {:ok, list} when is_list(list) -> Enum.map(list, &Macro.to_string/1)
      {:ok, _} -> refuse("the arguments must be a list, such as '[#{text}]'")
      {:error, _} -> refuse("the arguments are not valid Elixir: #{text}")
    end
  end

  @spec convert_timeout([String.t()]) :: [String.t()]
  defp convert_timeout(["--timeout=" <> time | rest]),
    do: convert_timeout(["--timeout", time | rest])

  defp convert_timeout(["--timeout", time | rest]) do
    case Integer.parse(time) do
      {milliseconds, ""} when milliseconds > 0 ->
        Engine.flags(timeout: milliseconds) ++ convert_timeout(rest)

      _ ->
        refuse("--timeout takes a number of milliseconds, not '#{time}'")
    end
  end

  defp convert_timeout([word | rest]), do: [word | convert_timeout(rest)]
  defp convert_timeout([]), do: []

  @spec refuse(String.t()) :: no_return
  defp refuse(message), do: Mix.raise(message, exit_status: 2)
end
