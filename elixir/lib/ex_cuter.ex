defmodule ExCuter do
  @moduledoc """
  Finds the inputs that make a function raise, throw, exit, or wait or loop forever.

      {:errors, [[_, 0]]} = ExCuter.run(Example, :divide, [10, 5])

  `ExCuter.Test` does the same in ExUnit, and `mix ex_cuter` in a terminal.
  """
  alias ExCuter.{Call, Engine}

  @default_max_errors 1000
  @default_size 1000

  @typedoc """
  `complete: false` means that some path was longer than the depth. `:bounds` say how far the search
  reached, and `:assumptions` what it took for granted.
  """
  @type info :: %{
          paths: non_neg_integer,
          complete: boolean,
          warnings: [String.t()],
          bounds: [String.t()],
          assumptions: [String.t()]
        }

  @type reason ::
          {:bad_input, String.t()}
          | {:incomplete, :time | :memory | :unsupported | :solver, [String.t()]}
          | {:unconfirmed, [String.t()]}
          | {:no_input, String.t()}
          | {:engine, String.t()}

  @typedoc """
  `:exceeded` is nil unless `:max_growth` was given and could be judged. `:gaps` say what the search
  left out; with any, growth is never judged to be within the limit.
  """
  @type worst_case :: %{
          inputs: %{String.t() => term},
          size: pos_integer,
          growth: String.t(),
          exceeded: boolean | nil,
          cost: non_neg_integer | nil,
          method: String.t(),
          gaps: [String.t()],
          warnings: [String.t()]
        }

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
    * `:check` - `:race` also searches the other schedules of the call's processes
    * `:start` - an application, or a list of them, whose supervision tree runs before the call. It
      starts afresh, and shares nothing with one that is running in this VM
    * `:setup` - source text, or a capture such as `&Fixtures.load/0`, to run before the call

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

  @doc """
  Looks for the input of a size that takes the most reductions, and runs it on a real VM.

      {:ok, %{growth: "n^2", inputs: %{"list" => list}}} =
        ExCuter.worst_case(Sort, :run, "int list[n]", size: 1000)

  `args` is the text between the call's parentheses, in which `int list[n]` declares a list and
  `string text[n]` a binary. `:size` is n, 1,000 by default. `:timeout` is in milliseconds, and other
  options go to the engine. `:cost` is nil where the input would take too long to run.
  """
  @spec worst_case(module, atom, String.t(), keyword) :: {:ok, worst_case} | {:error, reason}
  def worst_case(module, function, args, opts \\ [])
      when is_atom(module) and is_atom(function) and is_binary(args) and is_list(opts) do
    call = Call.source(module, function, [args])
    flags = ["--call", call | Engine.flags(Keyword.put_new(opts, :size, @default_size))]

    case Engine.document("worst", module, flags) do
      {:ok, %{"found" => true} = document} -> {:ok, summarise(document)}
      {:ok, document} -> {:error, {:no_input, document["why_not"]}}
      error -> error
    end
  end

  @doc "Marks an argument of `run/4` as one that does not vary."
  @spec pin(term) :: Call.t()
  def pin(value), do: %Call{pinned: value}

  @doc "Says in a sentence why `run/4` or `worst_case/4` returned an error."
  @spec format_error(reason) :: String.t()
  def format_error({:incomplete, limit, warnings}),
    do: Enum.join(["nothing was found, but the search was cut short (#{limit})" | warnings], "\n")

  def format_error({:unconfirmed, calls}),
    do:
      "these failed in the interpreter, and no real run bore that out: " <> Enum.join(calls, ", ")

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

  defp conclude(%{"gaps" => []} = document) do
    {:ok,
     %{
       paths: document["paths"],
       complete: document["complete"],
       warnings: document["warnings"],
       bounds: document["bounds"],
       assumptions: document["assumptions"]
     }}
  end

  # The warnings hold the text of every gap.
  defp conclude(%{"stopped_by" => limit, "warnings" => warnings}),
    do: {:error, {:incomplete, String.to_atom(limit), warnings}}

  @spec summarise(map) :: worst_case
  defp summarise(document) do
    inputs =
      Map.new(document["inputs"], fn {name, value} ->
        {name,
         if(document["shapes"][name]["text"], do: :erlang.list_to_binary(value), else: value)}
      end)

    gaps = Enum.map(document["gaps"], & &1["text"])
    exceeded = document["max_growth"]["exceeded"]

    %{
      inputs: inputs,
      size: document["size"],
      growth: document["growth"],
      exceeded: if(exceeded || gaps == [], do: exceeded),
      cost: document["cost"]["measured"],
      method: document["method"],
      gaps: gaps,
      warnings: document["warnings"]
    }
  end

  @spec arguments(map) :: [term]
  defp arguments(%{"encoding" => encoding}),
    do: encoding |> Base.decode64!() |> :erlang.binary_to_term()
end
