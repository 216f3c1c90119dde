defmodule ExCuter.Property.Search do
  @moduledoc false
  # Runs the engine on a property, and turns its answer into a passed or failed test.
  alias ExCuter.{Call, Engine, Failure}
  alias ExCuter.Property.Counterexample

  defstruct [:module, :function, :folders, :inputs]

  @type shown :: {:fixed, Macro.t()} | :varies
  @type step :: {{callee :: Macro.t(), [shown]}, seeds :: [term]}
  @type input :: {atom, {:seed, term} | {:sequence, [step], max :: non_neg_integer | nil}}
  @type t :: %__MODULE__{module: module, function: atom, folders: [Path.t()], inputs: [input]}

  @default_depth 8
  @default_beyond 3000
  @depth_beyond 1000
  # The first search has one part in this many of the timeout.
  @brief_parts 6
  # The most neighbouring steps that are left out of a sequence at once.
  @longest_idle 4

  @spec run(t, keyword) :: true
  def run(property, options) do
    {own, options} = Keyword.split(options, [:beyond, :partial])
    options = Keyword.put(options, :depth, options[:depth] || @default_depth)
    seeds = source(property, Enum.map(property.inputs, &seed/1), true)
    # With nothing to satisfy `assume`, any property would hold.
    witness = source(property, Enum.map(property.inputs, &pinned_seed/1), false)

    result = search_briefly_first!(property, [seeds, witness], options)
    refute!(property, result, options)

    result["complete"] or
      look_beyond!(property, seeds, options, Keyword.get(own, :beyond, @default_beyond))

    accept!(result["gaps"], own[:partial], options)
  end

  # The engine goes on after a finding, and a false property should not take the whole timeout.
  @spec search_briefly_first!(t, [String.t()], keyword) :: map
  defp search_briefly_first!(property, calls, options) do
    {brief, rest} = divide(options[:timeout])

    case search(property, calls, Keyword.put(options, :timeout, brief)) do
      {:ok, %{"findings" => [_ | _]} = result} -> result
      {:ok, %{"gaps" => []} = result} -> result
      _ -> answer!(search(property, calls, Keyword.put(options, :timeout, rest)))
    end
  end

  @spec divide(timeout) :: {number, number} | {:infinity, :infinity}
  defp divide(:infinity), do: {:infinity, :infinity}
  defp divide(time), do: {time / @brief_parts, time - time / @brief_parts}

  # What this search leaves out is no gap, since the property did not ask for it.
  @spec look_beyond!(t, String.t(), keyword, non_neg_integer) :: :ok
  defp look_beyond!(_property, _seeds, _options, 0), do: :ok

  defp look_beyond!(property, seeds, options, time) do
    deeper = Keyword.merge(options, depth: max(options[:depth], @depth_beyond), timeout: time)

    case search(property, [seeds], deeper) do
      {:error, {:incomplete, _, _}} -> :ok
      answer -> refute!(property, answer!(answer), options)
    end
  end

  @spec seed(input) :: String.t()
  defp seed({_, {:seed, value}}), do: Call.argument(value)

  defp seed({_, {:sequence, steps, _}}),
    do:
      Call.argument(
        for {{_, seeds}, at} <- Enum.with_index(steps), do: List.to_tuple([at | seeds])
      )

  @spec pinned_seed(input) :: String.t()
  defp pinned_seed({_, {:seed, %Call{} = pinned}}), do: Call.argument(pinned)
  defp pinned_seed({_, {:seed, value}}), do: pinned(value)
  defp pinned_seed({_, {:sequence, _, _}}), do: pinned([])

  @spec pinned(term) :: String.t()
  defp pinned(value), do: Call.argument(ExCuter.pin(value))

  @spec source(t, [String.t()], boolean) :: String.t()
  defp source(property, inputs, may_pass_over) do
    samples =
      for {_, {:sequence, steps, _}} <- property.inputs,
          {_, seeds} <- steps,
          seed <- seeds,
          do: seed

    arguments = inputs ++ Enum.map(samples ++ [may_pass_over], &pinned/1)
    Call.source(property.module, property.function, arguments)
  end

  @spec search(t, [String.t()], keyword) :: {:ok, map} | {:error, ExCuter.reason()}
  defp search(property, calls, options) do
    flags = Engine.flags([call: calls] ++ options)
    Engine.document("bugs", {property.module, property.folders}, flags)
  end

  @spec answer!({:ok, map} | {:error, ExCuter.reason()}) :: map
  defp answer!({:ok, result}), do: result
  defp answer!({:error, reason}), do: Failure.unanswered(reason)

  # Fails the test if there is a finding.
  @spec refute!(t, map, keyword) :: :ok
  defp refute!(property, result, options) do
    case counterexamples(property, result) do
      [] ->
        :ok

      [simplest | others] ->
        simplest = if result["complete"], do: simplest, else: shorten(property, simplest, options)
        Failure.flunk(Counterexample.report(simplest, others))
    end
  end

  @spec counterexamples(t, map) :: [Counterexample.t()]
  defp counterexamples(property, result) do
    result["findings"]
    |> Enum.map(&Counterexample.read(property.inputs, &1))
    |> Enum.sort_by(&Counterexample.rank/1)
  end

  # Leaves steps out for as long as the rest fail at the same place. Each trial is a call of its own,
  # so it starts afresh and is confirmed on the real VM.
  @spec shorten(t, Counterexample.t(), keyword) :: Counterexample.t()
  defp shorten(property, failure, options) do
    trials =
      for values <- Counterexample.without_steps(failure, @longest_idle),
          do: source(property, Enum.map(values, &"^(#{Macro.to_string(&1)})"), true)

    with [_ | _] <- trials,
         {:ok, result} <- search(property, trials, options),
         [shorter | _] <-
           Enum.filter(counterexamples(property, result), &Counterexample.alike?(&1, failure)) do
      shorten(property, shorter, options)
    else
      _ -> failure
    end
  end

  @spec accept!([map], boolean | nil, keyword) :: true
  defp accept!([], _partial, _options), do: true

  defp accept!(gaps, partial, options) do
    claim =
      "No counterexample was found, but not every path of #{options[:depth]} decisions was run:"

    text = Enum.join([claim | Enum.map(gaps, & &1["text"])], "\n  ")

    partial ||
      Failure.flunk(text <> "\nGive a lower depth:, a longer timeout:, or partial: true.")

    IO.warn(text)
    true
  end
end
