defmodule ExCuter.Assertions do
  @moduledoc """
  Assertions about the search of the enclosing `ExCuter.Test.cuter_test/6`. An input is a list of
  arguments. Every assertion fails if the search gave no answer.
  """

  alias ExCuter.Failure

  @most_shown 10

  @doc "Asserts that this input is among those found. There is one for each failing path."
  @spec assert_error_found([term]) :: true
  def assert_error_found(input), do: assert_errors_found([input])

  @doc "Asserts that all of these inputs are among those found."
  @spec assert_errors_found([[term]]) :: true
  def assert_errors_found(inputs) do
    missing = Enum.uniq(inputs) -- get_errors()
    missing == [] or fail("Expected these calls to be among the failures:\n" <> list(missing))
  end

  @doc "Asserts that no input fails, within the depth."
  @spec assert_no_errors() :: true
  def assert_no_errors, do: get_errors() == [] or fail("Expected no call to fail.")

  @doc "Asserts that some input fails."
  @spec assert_any_error() :: true
  def assert_any_error, do: get_errors() != [] or fail("Expected some call to fail.")

  @doc "Asserts that the predicate holds for some failing input."
  @spec assert_error_satisfies(([term] -> as_boolean(term))) :: true
  def assert_error_satisfies(predicate),
    do:
      Enum.any?(get_errors(), predicate) or
        fail("Expected some failure to satisfy the predicate.")

  @doc "The failing inputs, simplest first."
  @spec get_errors() :: [[term]]
  def get_errors do
    case search().result do
      {:errors, inputs} -> inputs
      {:ok, _} -> []
      {:error, reason} -> Failure.unanswered(reason)
    end
  end

  @doc false
  @spec __search__(module, atom, [term], keyword) :: :ok
  def __search__(module, function, args, options) do
    result = ExCuter.run(module, function, args, options)
    Process.put(__MODULE__, %{module: module, function: function, result: result})
    :ok
  end

  @doc false
  @spec __growth__(module, atom, String.t(), keyword) :: true
  def __growth__(module, function, args, options) do
    claim =
      "Expected #{ExCuter.Call.source(module, function, [args])} to grow no faster than #{options[:max_growth]}"

    case ExCuter.worst_case(module, function, args, options) do
      {:ok, %{exceeded: false}} ->
        true

      {:ok, %{exceeded: nil, gaps: gaps}} ->
        Failure.flunk(Enum.join(["#{claim}, but its growth could not be judged." | gaps], "\n  "))

      {:ok, worst} ->
        Failure.flunk(
          "#{claim}, but it grows as #{worst.growth} on:\n  " <>
            inspect(worst.inputs, limit: 12, printable_limit: 60, charlists: :as_lists)
        )

      {:error, reason} ->
        Failure.flunk("#{claim}, but there is no answer: " <> ExCuter.format_error(reason))
    end
  end

  @spec search() :: %{module: module, function: atom, result: ExCuter.result()}
  defp search,
    do: Process.get(__MODULE__) || Failure.flunk("This assertion works only inside cuter_test.")

  @spec fail(String.t()) :: no_return
  defp fail(expectation) do
    case search().result do
      {:errors, inputs} -> Failure.flunk("#{expectation}\nThese calls fail:\n#{list(inputs)}")
      {:ok, info} -> Failure.flunk("#{expectation}\nNone failed, on #{info.paths} paths.")
    end
  end

  @spec list([[term]]) :: String.t()
  defp list(inputs) do
    %{module: module, function: function} = search()
    {shown, others} = Enum.split(inputs, @most_shown)
    calls = Enum.map(shown, &Exception.format_mfa(module, function, &1))
    more = if others == [], do: [], else: ["and #{length(others)} more"]
    Enum.map_join(calls ++ more, "\n", &("  " <> &1))
  end
end
