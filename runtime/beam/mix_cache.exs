defmodule Pathwise.MixCache do
  @moduledoc false
  # Makes a Mix build go by the content of its sources.
  #
  # Mix looks only at files that are newer than its last compilation, so it misses one that was
  # restored, moved or unpacked with an older time. The digests of each application's sources are
  # kept beside its build. If a file has changed and Mix would not see it, the build is removed.

  @typedoc "An application. Mix never looks at the files of one that it has fetched."
  @type app :: %{name: atom, folder: Path.t(), sources: [Path.t()], fetched?: boolean}
  @typep digests :: %{(Path.t() | :options) => binary}

  @usual_sources ~w(mix.exs rebar.config config lib src include)
  # Mix compares whole seconds.
  @resolution 1

  @doc "Calls a function that compiles the applications, once those that are stale are removed."
  @spec refresh([app], (() -> term)) :: :ok
  def refresh(apps, compile) do
    sources = for app <- apps, do: {app, remove_if_stale(app)}
    compile.()
    # An edit made meanwhile must still differ from what is recorded.
    Enum.each(sources, fn {app, before} -> record(app, Map.merge(digests(app), before)) end)
  end

  @spec remove_if_stale(app) :: digests
  defp remove_if_stale(app) do
    now = digests(app)
    sources = Map.drop(now, manifests(app))
    if stale?(app, recorded(app), now), do: File.rm_rf!(build(app))
    record(app, now)
    sources
  end

  # A build that Mix alone has made is trusted only where the lock file vouches for the sources.
  @spec stale?(app, digests | nil, digests) :: boolean
  defp stale?(app, nil, _now), do: not app.fetched?

  defp stale?(app, recorded, now) do
    compiled = app |> manifests() |> Enum.map(&modified/1) |> Enum.max(fn -> 0 end)

    Enum.any?(now, fn {file, digest} ->
      recorded[file] != digest and
        (app.fetched? or file == :options or modified(file) <= compiled + @resolution)
    end)
  end

  # The manifests show whether something else has compiled into the same build.
  @spec digests(app) :: digests
  defp digests(app) do
    named = Enum.map(app.sources ++ @usual_sources, &Path.expand(&1, app.folder))
    built = if app.fetched?, do: [], else: manifests(app) ++ resources(app)
    options = %{options: :erlang.term_to_binary(:compile.env_compiler_options())}

    for file <- Enum.flat_map(Enum.uniq(named ++ built), &files(&1, [])),
        {:ok, bytes} <- [File.read(file)],
        into: options,
        do: {file, :erlang.md5(bytes)}
  end

  # Links are followed, but not round a loop.
  @spec files(Path.t(), [term]) :: [Path.t()]
  defp files(path, above) do
    with {:ok, %{type: :directory} = stat} <- File.stat(path),
         folder = {stat.major_device, stat.inode},
         false <- folder in above,
         {:ok, names} <- File.ls(path) do
      Enum.flat_map(names, &files(Path.join(path, &1), [folder | above]))
    else
      {:ok, %{type: :regular}} -> [path]
      _ -> []
    end
  end

  @spec resources(app) :: [Path.t()]
  defp resources(app) do
    for beam <- files(Path.join(build(app), "ebin"), []),
        {:ok, {_, [attributes: attributes]}} <- [:beam_lib.chunks(~c"#{beam}", [:attributes])],
        {:external_resource, resources} <- attributes,
        resource <- resources,
        do: Path.expand(resource, app.folder)
  rescue
    # The build is that of a later OTP, and Mix will replace it.
    _ in [ArgumentError, FunctionClauseError, MatchError] -> []
  end

  @spec manifests(app) :: [Path.t()]
  defp manifests(app), do: files(Path.join(build(app), ".mix"), [])

  @spec modified(Path.t()) :: integer
  defp modified(file), do: File.stat!(file, time: :posix).mtime

  @spec recorded(app) :: digests | nil
  defp recorded(app) do
    app |> record_file() |> File.read!() |> :erlang.binary_to_term()
  rescue
    _ in [File.Error, ArgumentError] -> nil
  end

  @spec record(app, digests) :: :ok
  defp record(app, digests) do
    File.mkdir_p!(Path.dirname(record_file(app)))
    File.write!(record_file(app), :erlang.term_to_binary(digests))
  end

  @spec record_file(app) :: Path.t()
  defp record_file(app), do: Path.join([Mix.Project.build_path(), "pathwise", "#{app.name}"])

  @spec build(app) :: Path.t()
  defp build(app), do: Path.join([Mix.Project.build_path(), "lib", "#{app.name}"])
end
