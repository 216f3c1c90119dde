defmodule ExCuter.Test do
  @moduledoc """
  Concolic tests in ExUnit.

      defmodule ExampleTest do
        use ExCuter.Test, default_depth: 15, default_timeout: 120_000, async: true

        cuter_test "only 42 raises", Example, :answer, [0] do
          assert_error_found [42]
        end
      end

  `use` takes `:default_depth` and `:default_timeout` (milliseconds), and the `:start`, `:setup` and
  `:stub` of all its searches. It passes `:async` and other options to `ExUnit.Case`.
  The assertions are in `ExCuter.Assertions`, and properties in
  `ExCuter.Property`.
  """

  @default_timeout 60_000
  @start_up [:start, :setup, :stub]
  # For starting the engine and for the test's own body.
  @margin 60_000
  # Within the timeout of an ordinary test.
  @growth_timeout 45_000

  @spec __using__(Macro.t()) :: Macro.t()
  defmacro __using__(options) do
    quote do
      use ExUnit.Case,
          Keyword.drop(unquote(options), [:default_depth, :default_timeout | unquote(@start_up)])

      import ExCuter.Test,
        only: [cuter_test: 5, cuter_test: 6, assert_growth: 4, assert_growth: 5]

      import ExCuter.Property,
        only: [cuter_property: 3, cuter_property: 4, assume: 1, perform: 1, perform: 2]

      import ExCuter.Assertions

      @ex_cuter_defaults ExCuter.Test.__defaults__(unquote(options))
    end
  end

  @doc """
  Defines a test, tagged `:cuter`, that calls `ExCuter.run/4` and then runs its body. ExUnit's own
  timeout is raised to cover the search's.
  """
  @spec cuter_test(Macro.t(), Macro.t(), Macro.t(), Macro.t(), Macro.t(), keyword) :: Macro.t()
  defmacro cuter_test(name, module, function, args, opts \\ [], contents)

  defmacro cuter_test(name, module, function, args, opts, contents) do
    {body, inline} = Keyword.pop!(contents, :do)
    opts = if inline == [], do: opts, else: inline

    quote do
      unquote(__tags__(opts))

      test unquote(name) do
        options = Keyword.merge(@ex_cuter_defaults, unquote(opts))
        ExCuter.Assertions.__search__(unquote(module), unquote(function), unquote(args), options)
        unquote(body)
      end
    end
  end

  @doc """
  Asserts, in any test, that no input is found whose cost grows faster than a class such as
  `"n log n"`. The other arguments are those of `ExCuter.worst_case/4`.

      assert_growth Sort, :run, "int list[n]", "n log n", size: 2000
  """
  @spec assert_growth(Macro.t(), Macro.t(), Macro.t(), Macro.t(), Macro.t()) :: Macro.t()
  defmacro assert_growth(module, function, args, growth, opts \\ []) do
    defaults =
      if __CALLER__.module && Module.has_attribute?(__CALLER__.module, :ex_cuter_defaults),
        do: quote(do: @ex_cuter_defaults),
        else: []

    quote do
      options =
        Keyword.merge(
          [timeout: unquote(@growth_timeout), max_growth: unquote(growth)] ++
            Keyword.take(unquote(defaults), unquote(@start_up)),
          unquote(opts)
        )

      ExCuter.Assertions.__growth__(unquote(module), unquote(function), unquote(args), options)
    end
  end

  @doc false
  @spec __defaults__(keyword) :: keyword
  def __defaults__(options) do
    [depth: options[:default_depth], timeout: options[:default_timeout] || @default_timeout] ++
      Keyword.take(options, @start_up)
  end

  # Other options may need the test to be running, so only the times are read at compile time.
  @doc false
  @spec __tags__(Macro.t()) :: Macro.t()
  def __tags__(opts) do
    early = if Keyword.keyword?(opts), do: Keyword.take(opts, [:timeout, :beyond]), else: opts

    quote do
      @tag :cuter
      @tag timeout: ExCuter.Test.__timeout__(unquote(early) ++ @ex_cuter_defaults)
    end
  end

  @doc false
  @spec __timeout__(keyword) :: timeout
  def __timeout__(options) do
    case options[:timeout] do
      time when is_number(time) -> round(time + Keyword.get(options, :beyond, 0)) + @margin
      _ -> :infinity
    end
  end
end
