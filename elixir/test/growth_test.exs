defmodule ExCuter.GrowthTest do
  use ExCuter.Test, async: true

  test "a worst case comes back as the arguments that it is" do
    assert {:ok, worst} =
             ExCuter.worst_case(Sample, :skip, "string text[n]", size: 300, method: :generator)

    assert %{growth: "n^2", inputs: %{"text" => "<<<<<<<<" <> _}} = worst
  end

  test "growth within the limit passes" do
    assert_growth Sample, :sort, "int list[n]", "n log n"
  end

  test "a built-in that walks its argument costs what it walks" do
    error =
      assert_raise ExUnit.AssertionError, fn ->
        assert_growth Sample, :copy, "int list[n]", "n"
      end

    assert error.message =~ "grows as n^2"
  end
end
