defmodule ExCuter.Property.Input do
  @moduledoc false
  # A property's named seed, from its syntax to the code and the type that the engine is given.
  #
  # To the engine a sequence is a list of tuples. Each has the number of a call, and then those of its
  # arguments that vary.
  alias ExCuter.Property.{Search, Step}

  @typedoc "A seed is its expression, and its type or nil."
  @type argument :: {:seed, Macro.t(), Macro.t() | nil} | {:pinned, Macro.t()} | :server
  @type call :: {callee :: Macro.t(), [argument]}
  @type t :: {atom, argument | {:sequence, [call], max :: Macro.t() | nil}}

  @spec parse_all(Macro.t(), Macro.Env.t()) :: [t]
  def parse_all(seeds, env) do
    Keyword.keyword?(seeds) or refuse(env, "expected named seeds, as in text: \"abc\"", seeds)
    names = Keyword.keys(seeds)
    names == Enum.uniq(names) or refuse(env, "two seeds have one name", seeds)
    for {name, seed} <- seeds, do: {name, parse(seed, env)}
  end

  @spec parse(Macro.t(), Macro.Env.t()) :: argument | {:sequence, [call], Macro.t() | nil}
  defp parse({:sequence, _, [[_ | _] = calls]}, env),
    do: {:sequence, Enum.map(calls, &parse_call(&1, env)), nil}

  defp parse({:sequence, meta, [[_ | _] = calls, [max: max]]}, env),
    do: put_elem(parse({:sequence, meta, [calls]}, env), 2, max)

  defp parse({:sequence, _, [_ | _]} = seed, env),
    do: refuse(env, "expected sequence(CALLS) or sequence(CALLS, max: N)", seed)

  defp parse({:_, _, context} = seed, env) when is_atom(context),
    do: refuse(env, "_ stands only for the server in a sequence's call", seed)

  defp parse(seed, _env), do: parse_argument(seed)

  @spec parse_call(Macro.t(), Macro.Env.t()) :: call
  defp parse_call(call, env) do
    Macro.decompose_call(call) != :error or
      refuse(env, "expected a call, as in Stack.push(_, 1)", call)

    {callee, _, arguments} = call
    {callee, arguments |> List.wrap() |> Enum.map(&parse_argument/1)}
  end

  @spec parse_argument(Macro.t()) :: argument
  defp parse_argument({:_, _, context}) when is_atom(context), do: :server
  defp parse_argument({:^, _, [value]}), do: {:pinned, value}
  defp parse_argument({:"::", _, [value, type]}), do: {:seed, value, type}
  defp parse_argument(value), do: {:seed, value, nil}

  @spec refuse(Macro.Env.t(), String.t(), Macro.t()) :: no_return
  defp refuse(env, cause, syntax) do
    description = "cuter_property: #{cause}: #{Macro.to_string(syntax)}"
    raise CompileError, file: env.file, line: env.line, description: description
  end

  @doc "The variable by which the body knows the input."
  @spec variable(t) :: Macro.t()
  def variable({name, _}), do: Macro.var(name, nil)

  @doc "The inputs' types, and how many seeds of steps follow the inputs as arguments."
  @spec types([t]) :: {[Macro.t()], non_neg_integer}
  def types(inputs) do
    {types, last} =
      inputs
      |> Enum.with_index(1)
      |> Enum.map_reduce(length(inputs), fn {{_, input}, own}, last -> type(input, own, last) end)

    {types, last - length(inputs)}
  end

  # `last` is the position of the last argument that has been given out.
  @spec type(tuple, pos_integer, non_neg_integer) :: {Macro.t(), non_neg_integer}
  defp type({:sequence, calls, _}, _own, last) do
    {steps, last} = calls |> Enum.with_index() |> Enum.map_reduce(last, &step_type/2)
    {[List.foldr(Enum.drop(steps, -1), List.last(steps), &{:|, [], [&1, &2]})], last}
  end

  defp type({:seed, _, type}, _own, last) when type != nil, do: {type, last}
  defp type(_, own, last), do: {like(own), last}

  @spec step_type({call, non_neg_integer}, non_neg_integer) :: {Macro.t(), non_neg_integer}
  defp step_type({{callee, arguments}, number}, last) do
    varying = for {{:seed, _, type}, at} <- Enum.with_index(arguments, 1), do: {type, at}

    types =
      for {{type, at}, seed} <- Enum.with_index(varying, last + 1),
          do: type || declared(callee, length(arguments), at, like(seed))

    {{:{}, [], [number | types]}, last + length(types)}
  end

  @spec like(pos_integer) :: Macro.t()
  defp like(position), do: quote(do: :pathwise.like(unquote(position)))

  @spec declared(Macro.t(), arity, pos_integer, Macro.t()) :: Macro.t()
  defp declared(callee, arity, at, otherwise) do
    {module, name} = function(callee)
    quote(do: :pathwise.argument(unquote_splicing([module, name, arity, at, otherwise])))
  end

  @spec function(Macro.t()) :: {Macro.t(), atom}
  defp function({:., _, [module, name]}), do: {module, name}
  defp function(name), do: {quote(do: __MODULE__), name}

  @doc """
  The statements that come before the body. A sequence becomes a stream, so that the engine chooses
  each step only when the earlier ones have run.
  """
  @spec preparation(t) :: [Macro.t()]
  def preparation({_, {:sequence, calls, max}} = input) do
    steps = variable(input)
    taken = if max, do: quote(do: Stream.take(unquote(steps), unquote(max))), else: steps
    decoder = {:fn, [], calls |> Enum.with_index() |> Enum.flat_map(&step_clause/1)}
    [quote(do: unquote(steps) = Stream.map(unquote(taken), unquote(decoder)))]
  end

  def preparation(_), do: []

  @spec step_clause({call, non_neg_integer}) :: [Macro.t()]
  defp step_clause({{callee, arguments}, number}) do
    server = Macro.var(:server, __MODULE__)
    named = Enum.zip(arguments, Macro.generate_arguments(length(arguments), __MODULE__))
    varying = for {{:seed, _, _}, variable} <- named, do: variable

    values =
      Enum.map(named, fn
        {:server, _} -> server
        {{:pinned, value}, _} -> value
        {_, variable} -> variable
      end)

    quote do
      {unquote(number), unquote_splicing(varying)} ->
        %Step{
          name: unquote(elem(function(callee), 1)),
          args: unquote(Enum.reject(values, &(&1 == server))),
          call: fn unquote(server) -> unquote({callee, [], values}) end
        }
    end
  end

  @doc "The code that gives a `t:Search.input/0` when the test runs."
  @spec seeded(t) :: Macro.t()
  def seeded({name, {:seed, value, _}}), do: {name, {:seed, value}}

  def seeded({name, {:pinned, value}}),
    do: {name, {:seed, quote(do: ExCuter.pin(unquote(value)))}}

  def seeded({name, {:sequence, calls, max}}) do
    steps =
      for {callee, arguments} <- calls do
        seeds = for {:seed, value, _} <- arguments, do: value
        {Macro.escape({callee, Enum.map(arguments, &shown/1)}), seeds}
      end

    {name, {:{}, [], [:sequence, steps, max]}}
  end

  @spec shown(argument) :: Search.shown()
  defp shown(:server), do: {:fixed, Macro.var(:_, nil)}
  defp shown({:pinned, value}), do: {:fixed, value}
  defp shown({:seed, _, _}), do: :varies
end
