# Required before Mix starts in the user's project.
Code.require_file("mix_cache.exs", __DIR__)

# This would win over MIX_BUILD_ROOT, and give builds with and without stubs one folder.
System.delete_env("MIX_BUILD_PATH")

defmodule Mix.Tasks.Pathwise.Project do
  @moduledoc false
  # `mix pathwise.project FILE` compiles and configures the project, and writes where its
  # code is, and its configuration, for pathwise_open.erl.
  use Mix.Task

  @impl true
  @spec run([String.t()]) :: :ok
  def run([file]) do
    own = own_apps()

    ebins =
      for app <- own, do: Path.join([Mix.Project.build_path(), "lib", "#{app.name}", "ebin"])

    Pathwise.MixCache.refresh(Enum.uniq_by(own ++ dependencies(), & &1.name), fn ->
      # What is known of the dependencies is from before any build was removed.
      Mix.Dep.clear_cached()
      Mix.Task.run("deps.loadpaths")
      defuse(ebins)
      Mix.Task.run("app.config")
    end)

    paths = for path <- :code.get_path(), path != ~c".", File.dir?(path), do: to_string(path)
    ebins = Enum.filter(ebins, fn ebin -> Enum.any?(File.ls!(ebin), &(&1 =~ ~r/\.beam$/)) end)
    File.write!(file, :erlang.term_to_binary(paths: paths, own: ebins))
    File.write!(file <> ".config", :erlang.term_to_binary(settings()))
  end

  @spec own_apps() :: [Pathwise.MixCache.app()]
  defp own_apps do
    case Mix.Project.apps_paths() do
      nil -> [current_app()]
      apps -> for {app, path} <- apps, do: Mix.Project.in_project(app, path, &current_app/1)
    end
  end

  @spec current_app(module | nil) :: Pathwise.MixCache.app()
  defp current_app(_project \\ nil) do
    config = Mix.Project.config()
    folders = [config[:erlc_include_path], Path.dirname(config[:config_path])] -- ["."]
    sources = [config[:config_path] | folders] ++ config[:elixirc_paths] ++ config[:erlc_paths]
    %{name: config[:app], folder: File.cwd!(), sources: sources, fetched?: false}
  end

  @spec dependencies() :: [Pathwise.MixCache.app()]
  defp dependencies do
    sources = Mix.Project.deps_scms()

    for {name, folder} <- Mix.Project.deps_paths(),
        do: %{name: name, folder: folder, sources: [], fetched?: sources[name].fetchable?()}
  end

  # The compiler loads each module that it makes, which would run its on_load function. Those of
  # dependencies still run, since macros may need their NIFs.
  @spec defuse([Path.t()]) :: :ok
  defp defuse(ebins) do
    for name <- ["pathwise_defuse.erl", "int.erl"] do
      {:ok, module, code} = :compile.noenv_file(~c"#{Path.join(__DIR__, name)}", [:binary])
      {:module, _} = :code.load_binary(module, [], code)
    end

    trusted =
      for {name, file, _} <- :code.all_available(),
          not is_list(file) or Path.dirname(file) not in ebins,
          do: List.to_atom(name)

    apply(:pathwise_defuse, :start, [trusted, fn _module -> :ok end])
  end

  # An application without settings is listed too, since the engine asks which ones start processes.
  @spec settings() :: keyword
  defp settings do
    configured = List.flatten(:ets.match(:ac_tab, {{:env, :"$1", :_}, :_}))
    loaded = for {app, _, _} <- Application.loaded_applications(), do: app

    for app <- Enum.uniq(configured ++ loaded),
        app not in [:elixir, :mix, :hex],
        do: {app, Application.get_all_env(app)}
  end
end
