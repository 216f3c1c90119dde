defmodule ExCuter.Property do
  @moduledoc """
  Properties: ExUnit tests whose body must pass for every input. `use ExCuter.Test` imports these.

      cuter_property "decoding undoes encoding", text: "abc" do
        assert Codec.decode(Codec.encode(text)) == text
      end

      cuter_property "no account is overdrawn",
        calls: sequence([Account.deposit(_, 10), Account.withdraw(_, 5)]) do
        account = start_supervised!(Account)

        for call <- calls do
          perform(call, account)
          assert Account.balance(account) >= 0
        end
      end
  """
  alias ExCuter.Property.{Input, Search, Step}

  @doc """
  Defines a test, tagged `:cuter`, that searches for inputs with which the body fails, and then fails
  with the simplest.

  Each seed names a variable of the body:

    * `count: 3` varies within the seed's types
    * `count: 3 :: 1..100` varies within a type
    * `count: ^3` does not vary
    * `calls: sequence([Stack.push(_, 1), Stack.pop(_)], max: 4)` is an enumerable of
      `ExCuter.Property.Step`s, in any order and number. `_` stands for the server. The other arguments
      are seeds, and keep to the function's `@spec` if it has one

  ## Options

    * `:depth` - the test passes once every path of so many decisions has; 8 by default
    * `:beyond` - the milliseconds that then go to longer paths; 3,000 by default
    * `:partial` - if true, a search that has a gap and finds nothing passes, with a warning

  The others are those of `ExCuter.run/4`.
  """
  @spec cuter_property(Macro.t(), Macro.t(), Macro.t(), keyword) :: Macro.t()
  defmacro cuter_property(name, seeds, opts \\ [], contents) do
    {body, inline} = Keyword.pop!(contents, :do)
    opts = if inline == [], do: opts, else: inline
    inputs = Input.parse_all(seeds, __CALLER__)
    folders = if Mix.Project.get(), do: [Mix.Project.compile_path()], else: []

    definition =
      quote do
        unquote(ExCuter.Test.__tags__(opts))

        test unquote(name) do
          Search.run(
            %Search{
              module: __MODULE__,
              function: @ex_cuter_property,
              folders: unquote(folders),
              inputs: unquote(Enum.map(inputs, &Input.seeded/1))
            },
            Keyword.merge(@ex_cuter_defaults, unquote(opts))
          )
        end
      end

    quote do
      unquote(function(inputs, body, __CALLER__.line))
      unquote(definition)
    end
  end

  @doc "Passes over the inputs for which the condition is false. It must hold for the seeds."
  @spec assume(as_boolean(term)) :: :ok
  def assume(condition), do: if(condition, do: :ok, else: throw(__MODULE__))

  @doc "Makes a call of a sequence, with the server in place of its `_`, and returns the result."
  @spec perform(Step.t(), term) :: term
  def perform(%Step{call: call}, server \\ nil), do: call.(server)

  # The function that the engine searches. After the inputs it takes the seeds of the steps, which
  # give them their types, and then whether `assume` may pass over this input.
  @spec function([Input.t()], Macro.t(), pos_integer) :: Macro.t()
  defp function(inputs, body, line) do
    {types, count} = Input.types(inputs)
    name = {:unquote, [], [quote(do: @ex_cuter_property)]}
    extra = List.duplicate(quote(do: _), count)
    parameters = Enum.map(inputs, &Input.variable/1) ++ extra ++ [quote(do: may_pass_over)]
    types = types ++ List.duplicate(quote(do: term), count + 1)

    quote line: line do
      @ex_cuter_property :"property #{length(Module.definitions_in(__MODULE__))}"
      # The engine reads specs from debug info, which `mix test` leaves out by default.
      @compile {:debug_info, true}
      @doc false
      @spec unquote({name, [], types}) :: term
      def unquote({name, [], parameters}) do
        import ExUnit.Callbacks, except: unquote(ExCuter.Property.Supervised.__info__(:functions))
        import ExCuter.Property.Supervised, warn: false
        unquote_splicing(Enum.flat_map(inputs, &Input.preparation/1))
        unquote(body)
      catch
        :throw, ExCuter.Property when may_pass_over -> :ok
      end
    end
  end
end
