defmodule ExCuter.Failure do
  @moduledoc false
  # Fails the running test. ExUnit is named at run time only, so that the package does not depend on it.

  @spec flunk(String.t()) :: no_return
  def flunk(message), do: :erlang.error(struct!(ExUnit.AssertionError, message: message))

  @spec unanswered(ExCuter.reason()) :: no_return
  def unanswered(reason), do: flunk("The search gave no answer: " <> ExCuter.format_error(reason))
end
