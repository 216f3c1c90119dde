defmodule ExCuter.Bytecode do
  @moduledoc false
  # Finds a module's bytecode. The VM keeps none for a module that a test file or IEx defines, so a
  # compiler tracer does.

  @spec watch() :: :ok
  def watch,
    do:
      Code.put_compiler_option(
        :tracers,
        Enum.uniq([__MODULE__ | Code.get_compiler_option(:tracers)])
      )

  @spec trace(term, Macro.Env.t()) :: :ok
  def trace({:on_module, bytecode, _}, %{module: module, file: file}) do
    if Path.extname(file) == ".ex" do
      :ok
    else
      :persistent_term.put({__MODULE__, module}, bytecode)
    end
  end

  def trace(_event, _env), do: :ok

  @doc "Writes the modules that exist only in memory to a folder."
  @spec write_unsaved(Path.t()) :: :ok
  def write_unsaved(folder) do
    File.mkdir_p!(folder)

    for {{__MODULE__, module}, bytecode} <- :persistent_term.get() do
      File.write!(Path.join(folder, "#{module}.beam"), bytecode)
    end

    :ok
  end

  @doc "What counts as the user's code: the module's whole application, unless it is a library's."
  @spec locate(module, Path.t()) :: {:ok, Path.t()} | {:error, ExCuter.reason()}
  def locate(module, unsaved) do
    name = "#{module}.beam"
    saved = :code.where_is_file(String.to_charlist(name))

    cond do
      File.exists?(Path.join(unsaved, name)) -> {:ok, Path.join(unsaved, name)}
      is_list(saved) -> {:ok, saved |> List.to_string() |> Path.expand() |> widen()}
      :erlang.module_loaded(module) -> {:error, {:bad_input, defined_too_early(module)}}
      true -> {:error, {:bad_input, "there is no module #{inspect(module)}"}}
    end
  end

  @spec widen(Path.t()) :: Path.t()
  defp widen(file) do
    libraries = [Path.expand(:code.root_dir()), Path.expand("..", :code.lib_dir(:elixir))]
    if String.starts_with?(file, libraries), do: file, else: Path.dirname(file)
  end

  @spec defined_too_early(module) :: String.t()
  defp defined_too_early(module) do
    "#{inspect(module)} has no .beam file, and ex_cuter did not see it being compiled. " <>
      "Start the :ex_cuter application before the module is defined (with --no-start, in " <>
      "test_helper.exs), or move the module to a folder in :elixirc_paths, such as test/support"
  end
end
