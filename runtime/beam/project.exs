# Run by `mix run --no-start` in the user's project, once it is compiled and configured. Writes
# where its code is, and its configuration, for pathwise_open.erl.
[file] = System.argv()
build = Mix.Project.build_path()

own =
  case Mix.Project.apps_paths() do
    nil -> [Mix.Project.compile_path()]
    apps -> for {app, _} <- apps, do: Path.join([build, "lib", to_string(app), "ebin"])
  end

paths = :code.get_path() |> Enum.map(&to_string/1) |> Enum.filter(&(&1 != "." and File.dir?(&1)))
own = Enum.filter(own, fn ebin -> Enum.any?(File.ls!(ebin), &(Path.extname(&1) == ".beam")) end)
File.write!(file, :erlang.term_to_binary(paths: paths, own: own))

# An application without settings is listed too, since the engine asks which ones start processes.
configured = List.flatten(:ets.match(:ac_tab, {{:env, :"$1", :_}, :_}))
loaded = for {app, _, _} <- Application.loaded_applications(), do: app

settings =
  for app <- Enum.uniq(configured ++ loaded),
      app not in [:elixir, :mix, :hex],
      do: {app, Application.get_all_env(app)}

File.write!(file <> ".config", :erlang.term_to_binary(settings))
