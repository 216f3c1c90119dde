defmodule Patterns do
  @moduledoc "Each function fails on some text, unless its name starts with safe_."

  @uuid ~r/\A[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\z/

  @spec extended(<<_::24>>) :: integer | nil
  def extended(text) do
    case Regex.run(~r/\A (\d) \s* x (\d) \z  # a ratio/x, text) do
      [_, a, b] -> div(String.to_integer(a), String.to_integer(b))
      nil -> nil
    end
  end

  @spec dot_all(<<_::24>>) :: nil
  def dot_all(text), do: if(text =~ ~r/^a.b/s and not (text =~ ~r/^a.b/), do: raise("dot"))

  @spec behind(<<_::24>>) :: nil
  def behind(text), do: if(text =~ ~r/(?<=\$)(?<!^.)\d/, do: raise("price"))

  @spec doubled(<<_::32>>) :: nil
  def doubled(text),
    do: if(text =~ ~r/^(?i)(?<w>[p-q][r-s])(?!(?-i)\k<w>)\k<w>/, do: raise("twice"))

  @spec nested(<<_::32>>) :: nil
  def nested(text), do: if(text =~ ~r/^(\((?1)*+\))\z/, do: raise("brackets"))

  @spec greek(<<_::16>>) :: nil
  def greek(text),
    do: if(String.valid?(text) and text =~ ~r/^(?=\p{Greek})\p{Lu}/u, do: raise("greek"))

  @spec invalid(<<_::16>>) :: boolean
  def invalid(text), do: text =~ ~r/^/u

  @spec identifier(String.t()) :: nil
  def identifier(text), do: if(text =~ @uuid, do: raise("uuid"))

  @spec pieces(<<_::24>>) :: nil
  def pieces(text), do: if(String.split(text, ~r/\s*/, trim: true) == ["o", "k"], do: raise("ok"))

  @spec replaced(<<_::24>>) :: nil
  def replaced(text),
    do: if(String.replace(text, ~r/(\d)-/, "\\1\\1") == "77x", do: raise("sevens"))

  @spec safe_digits(<<_::24>>) :: integer | nil
  def safe_digits(text), do: if(text =~ ~r/\A[+-]?+\d++\z/, do: String.to_integer(text))

  @spec safe_unicode(String.t()) :: boolean
  def safe_unicode(text), do: text =~ ~r/\A\w\z/u

  @spec safe_words(<<_::16>>) :: [[binary]]
  def safe_words(text), do: for([word] <- Regex.scan(~r/\b[a-z]*/, text), do: word)
end
