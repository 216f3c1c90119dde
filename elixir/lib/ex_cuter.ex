defmodule ExCuter do
  @moduledoc """
  Finds the inputs that make a function raise, throw, exit or wait forever.

      {:errors, [[_, 0]]} = ExCuter.run(Example, :divide, [10, 5])

  `ExCuter.Test` does the same in ExUnit, and `mix ex_cuter` in a terminal.
  """
  alias ExCuter.{Call, Engine}

  @default_max_errors 1000

  @typedoc "`complete: false` means that some path was longer than the depth."
  @type info :: %{paths: non_neg_integer, complete: boolean, warnings: [String.t()]}

  @type reason ::
          {:bad_input, String.t()}
          | {:incomplete, :time | :memory | :unsupported | :solver, [String.t()]}
          | {:unconfirmed, [String.t()]}
          | {:engine, String.t()}

  @type result :: {:errors, [[term], ...]} | {:ok, info} | {:error, reason}

  @doc """
  Searches from the sample arguments, all of which vary within the function's `@spec` or, without
  one, within their own types.

  Returns `{:errors, inputs}` with one argument list for each failing path, simplest first. Each has
  failed on a real VM. With nothing found it returns `{:ok, info}` if every path within the depth was
  run, and otherwise `{:error, reason}`.

  ## Options

    * `:depth` - how many decisions that depend on the input one path may take; 25 by default
    * `:timeout` - in milliseconds; 60,000 by default
    * `:max_errors` - the most inputs to return; 1,000 by default

  Any other option goes to the engine, as in `check_specs: true`, `allow: [ArgumentError]`,
  `concrete: {Mod, :fun, 1}` or `stub: "Repo.get/2=[nil, %User{}]"`.
  """
  @spec run(module, atom, [term], keyword) :: result
  def run(module, function, args, opts \\ [])
      when is_atom(module) and is_atom(function) and is_list(args) and is_list(opts) do
    {max_errors, opts} = Keyword.pop(opts, :max_errors, @default_max_errors)
    call = Call.source(module, function, Enum.map(args, &Call.argument/1))
    flags = ["--call", call | Engine.flags([max_inputs: max_errors] ++ opts)]

    with {:ok, document} <- Engine.document("bugs", module, flags), do: conclude(document)
  end

  @doc "Marks an argument of `run/4` as one that does not vary."
  @spec pin(term) :: Call.t()
  def pin(value), do: %Call{pinned: value}

  @doc "Says in a sentence why `run/4` returned an error."
  @spec format_error(reason) :: String.t()
  def format_error({:incomplete, limit, warnings}),
    do: Enum.join(["nothing was found, but the search was cut short (#{limit})" | warnings], "\n")

  def format_error({:unconfirmed, calls}),
    do: "these failed only in the interpreter: " <> Enum.join(calls, ", ")

  def format_error({_, message}), do: message

  @spec conclude(map) :: result
  defp conclude(%{"findings" => [_ | _] = findings, "failing" => failing}) do
    unchecked = Enum.all?(findings, &(not &1["confirmed"]))

    case Enum.filter(failing, &(unchecked or &1["confirmed"])) do
      [] -> {:errors, Enum.map(findings, &arguments/1)}
      inputs -> {:errors, Enum.map(inputs, &arguments/1)}
    end
  end

  defp conclude(%{"unconfirmed" => [_ | _] = failures}),
    do: {:error, {:unconfirmed, Enum.map(failures, & &1["call"])}}

  defp conclude(%{"stopped_by" => limit} = document) when limit in [nil, "depth"],
    do: {:ok, %{paths: document["paths"], complete: limit == nil, warnings: document["warnings"]}}

  defp conclude(%{"stopped_by" => limit, "warnings" => warnings}),
    do: {:error, {:incomplete, String.to_atom(limit), warnings}}

  @spec arguments(map) :: [term]
  defp arguments(%{"encoding" => encoding}),
    do: encoding |> Base.decode64!() |> :erlang.binary_to_term()
end
