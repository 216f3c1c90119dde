defmodule ExCuter.Engine do
  @moduledoc false
  # Runs the pathwise binary on this VM's code and configuration.
  alias ExCuter.{Bytecode, JSON}

  @typedoc "What counts as the user's code: that around a module, folders of bytecode, or both."
  @type code :: module | {:folders, [Path.t()]} | {module, [Path.t()]}

  @longest_timeout 7 * 24 * 3600 * 1000

  @doc "Runs a command and returns its JSON result."
  @spec document(String.t(), code, [String.t()]) :: {:ok, map} | {:error, ExCuter.reason()}
  def document(command, code, flags) do
    in_scratch(fn scratch ->
      result = Path.join(scratch, "result.json")

      with {:ok, output, status} <-
             execute(command, code, ["--json", result | flags], scratch, "") do
        case File.read(result) do
          {:ok, text} ->
            {:ok, JSON.decode(text)}

          _ ->
            {:error,
             failure(status, output |> String.trim() |> String.trim_leading("pathwise: "))}
        end
      end
    end)
  end

  @doc "Runs a command with its report on standard output, and returns its exit status."
  @spec show(String.t(), code, [String.t()]) :: {:ok, integer} | {:error, ExCuter.reason()}
  def show(command, code, flags) do
    with {:ok, _, status} <- in_scratch(&execute(command, code, flags, &1, IO.stream())) do
      {:ok, status}
    end
  end

  @doc "Options as the engine's flags. A timeout is in milliseconds."
  @spec flags(keyword) :: [String.t()]
  def flags(options), do: Enum.flat_map(options, fn {name, value} -> flag(name, value) end)

  @spec flag(atom, term) :: [String.t()]
  defp flag(_name, value) when value in [nil, false], do: []
  defp flag(:timeout, :infinity), do: flag(:timeout, @longest_timeout)
  defp flag(:timeout, time) when is_number(time), do: ["--timeout", "#{time / 1000}"]
  defp flag(:setup, code) when is_function(code), do: flag(:setup, call_text(code))
  defp flag(name, values) when is_list(values), do: Enum.flat_map(values, &flag(name, &1))
  defp flag(name, true), do: ["--" <> String.replace("#{name}", "_", "-")]
  defp flag(name, value), do: flag(name, true) ++ [value_text(value)]

  # The engine gets source text, which a closure does not have.
  @spec call_text(function) :: String.t()
  defp call_text(code) do
    case Map.new(Function.info(code)) do
      %{type: :external, arity: 0, module: module, name: name} ->
        Exception.format_mfa(module, name, [])

      _ ->
        raise ArgumentError, "setup: takes source text, or a capture such as &Module.prepare/0"
    end
  end

  @spec value_text(term) :: String.t()
  defp value_text(value) when is_binary(value), do: value
  defp value_text({module, function, arity}), do: Exception.format_mfa(module, function, arity)
  defp value_text(value) when is_atom(value), do: String.trim_leading(inspect(value), ":")
  defp value_text(value), do: inspect(value)

  @spec failure(integer, String.t()) :: ExCuter.reason()
  defp failure(2, message), do: {:bad_input, message}
  defp failure(3, message), do: {:incomplete, :time, [message]}

  defp failure(status, message),
    do: {:engine, "the engine ended with status #{status}: #{message}"}

  @spec execute(String.t(), code, [String.t()], Path.t(), Collectable.t()) ::
          {:ok, Collectable.t(), integer} | {:error, ExCuter.reason()}
  defp execute(command, code, flags, scratch, output) do
    unsaved = Path.join(scratch, "ebin")
    Bytecode.write_unsaved(unsaved)

    with {:ok, files} <- locate(code, unsaved) do
      paths =
        for folder <- [unsaved | :code.get_path()],
            folder != ~c".",
            File.dir?(folder),
            do: Path.expand(folder)

      context = flags(code_path: paths, app_env: write_configuration(scratch))

      {output, status} =
        System.cmd(
          Application.app_dir(:ex_cuter, "priv/pathwise"),
          [command | files] ++ context ++ flags,
          into: output,
          stderr_to_stdout: true,
          env: [{"PATH", search_path()}]
        )

      {:ok, output, status}
    end
  end

  @spec locate(code, Path.t()) :: {:ok, [Path.t()]} | {:error, ExCuter.reason()}
  defp locate({:folders, folders}, _unsaved) do
    case Enum.filter(folders, &has_bytecode?/1) do
      [] -> {:error, {:bad_input, "the project has no modules"}}
      compiled -> {:ok, compiled}
    end
  end

  defp locate({module, folders}, unsaved) do
    with {:ok, file} <- Bytecode.locate(module, unsaved),
         do: {:ok, Enum.uniq([file | Enum.filter(folders, &has_bytecode?/1)])}
  end

  defp locate(module, unsaved), do: locate({module, []}, unsaved)

  @spec has_bytecode?(Path.t()) :: boolean
  defp has_bytecode?(folder),
    do: File.dir?(folder) and Enum.any?(File.ls!(folder), &(Path.extname(&1) == ".beam"))

  @spec write_configuration(Path.t()) :: Path.t()
  defp write_configuration(scratch) do
    configuration =
      for {app, _, _} <- Application.loaded_applications(),
          do: {app, Application.get_all_env(app)}

    path = Path.join(scratch, "configuration")
    File.write!(path, :erlang.term_to_binary(configuration))
    path
  end

  # The engine's helper must be the Erlang and Elixir that compiled the code.
  @spec search_path() :: String.t()
  defp search_path do
    erlang = Path.join(:code.root_dir(), "bin")
    elixir = Path.expand("../../bin", :code.lib_dir(:elixir))
    Enum.join([erlang, elixir, System.get_env("PATH", "")], ":")
  end

  @spec in_scratch((Path.t() -> result)) :: result when result: term
  defp in_scratch(work) do
    name = "ex_cuter-#{System.pid()}-#{System.os_time()}-#{System.unique_integer([:positive])}"
    scratch = Path.join(System.tmp_dir!(), name)
    File.mkdir!(scratch)

    try do
      # The configuration may hold secrets.
      File.chmod!(scratch, 0o700)
      work.(scratch)
    after
      File.rm_rf(scratch)
    end
  end
end
