defmodule ExCuter.Property.Step do
  @moduledoc """
  One call of a sequence, for `ExCuter.Property.perform/2`. `name` is its function's, and `args` are
  its arguments without the server.
  """

  defstruct [:name, :args, :call]
  @type t :: %__MODULE__{name: atom, args: [term], call: (term -> term)}
end
