defmodule ExCuter.Property.Counterexample do
  @moduledoc false
  # A finding as the values of a property's inputs. They are kept as the syntax that the engine
  # replayed, since a fun has no other form that can be shown.
  alias ExCuter.Property.Search

  defstruct [:finding, :values, :is_seed]
  @type t :: %__MODULE__{finding: map, values: [{Search.input(), Macro.t()}], is_seed: boolean}

  @spec read([Search.input()], map) :: t
  def read(inputs, finding) do
    {_, _, arguments} = Code.string_to_quoted!(finding["call"])
    values = inputs |> Enum.zip(arguments) |> Enum.map(&performed/1)
    %__MODULE__{finding: finding, values: values, is_seed: not List.last(arguments)}
  end

  @spec performed({Search.input(), Macro.t()}) :: {Search.input(), Macro.t()}
  defp performed({{_, {:sequence, _, max}} = input, steps}) when max != nil,
    do: {input, Enum.take(steps, max)}

  defp performed(value), do: value

  @doc "The lower, the simpler. The seeds as they were given come last, since nothing simplified them."
  @spec rank(t) :: {boolean, non_neg_integer, non_neg_integer}
  def rank(%{values: values} = failure) do
    steps = Enum.sum(for {{_, {:sequence, _, _}}, steps} <- values, do: length(steps))
    {failure.is_seed, steps, byte_size(failure.finding["call"])}
  end

  @doc "Whether the two fail in one way at one place."
  @spec alike?(t, t) :: boolean
  def alike?(one, other),
    do: Enum.all?(~w(kind file line), &(one.finding[&1] == other.finding[&1]))

  @doc "The values, for each way to leave out up to `most` neighbouring steps of one sequence."
  @spec without_steps(t, pos_integer) :: [[Macro.t()]]
  def without_steps(%{values: values}, most) do
    for {{{_, {:sequence, _, _}}, steps}, at} <- Enum.with_index(values),
        count <- 1..most,
        first <- 0..(length(steps) - count)//1,
        uniq: true do
      kept = Enum.take(steps, first) ++ Enum.drop(steps, first + count)
      values |> Enum.map(&elem(&1, 1)) |> List.replace_at(at, kept)
    end
  end

  @doc "The message of the failed test, which also names the places where the others fail."
  @spec report(t, [t]) :: String.t()
  def report(%{finding: %{"message" => "(throw) ExCuter.Property"}}, _others),
    do: "The seeds do not satisfy assume, so there may be no input that does."

  def report(%{finding: finding} = failure, others) do
    elsewhere =
      for other <- others, not alike?(other, failure), uniq: true, do: place(other.finding)

    [
      ["The property fails at #{place(finding)} with" | Enum.flat_map(failure.values, &lines/1)],
      [message(finding["message"])],
      schedule(finding["schedule"]),
      if(elsewhere != [], do: ["Other inputs fail at #{Enum.join(elsewhere, ", ")}."])
    ]
    |> Enum.reject(&is_nil/1)
    |> Enum.map_join("\n\n", &Enum.join(&1, "\n  "))
  end

  @spec schedule([map] | nil) :: [String.t()] | nil
  defp schedule([_ | _] = steps) do
    numbered =
      for {step, at} <- Enum.with_index(steps, 1) do
        where = if step["file"], do: " at #{place(step)}"
        "#{at}. #{step["process"]} #{step["action"]}#{where}"
      end

    ["The schedule is" | numbered]
  end

  defp schedule(_), do: nil

  @spec place(map) :: String.t()
  defp place(finding), do: "#{Path.relative_to_cwd(finding["file"] || "")}:#{finding["line"]}"

  # The engine's messages have one line, and an assertion's parts read better on their own.
  @spec message(String.t()) :: String.t()
  defp message("(ExUnit.AssertionError) " <> text),
    do: String.replace(text, ~r/ (?=(code|left|right|arguments|mailbox|pattern|value): )/, "\n  ")

  defp message(text), do: "** " <> text

  @spec lines({Search.input(), Macro.t()}) :: [String.t()]
  defp lines({{name, {:sequence, calls, _}}, [_ | _] = steps}) do
    numbered = for {step, at} <- Enum.with_index(steps, 1), do: "  #{at}. #{call(calls, step)}"
    ["#{name} =" | numbered]
  end

  defp lines({{name, _}, value}),
    do: String.split("#{name} = #{Macro.to_string(value)}", "\n")

  @spec call([Search.step()], Macro.t()) :: String.t()
  defp call(calls, {number, value}), do: call(calls, {:{}, [], [number, value]})

  defp call(calls, {:{}, _, [number | values]}) do
    {{callee, shown}, _} = Enum.at(calls, number)

    {arguments, []} =
      Enum.map_reduce(shown, values, fn
        {:fixed, syntax}, rest -> {syntax, rest}
        :varies, [value | rest] -> {value, rest}
      end)

    Macro.to_string({callee, [], arguments})
  end
end
