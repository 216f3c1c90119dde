defmodule Mix.Tasks.ExCuterTest do
  use ExUnit.Case
  import ExUnit.CaptureIO

  test "prints each failing call, and exits with 1" do
    words = ~w(Sample divide [10,5] --depth 15 --timeout 30000)

    output =
      capture_io(fn -> assert catch_exit(Mix.Tasks.ExCuter.run(words)) == {:shutdown, 1} end)

    assert output =~ "Sample.divide(0, 0)"
    assert output =~ "division by zero"
    assert output =~ "sample.ex:3"
  end

  test "succeeds when nothing fails" do
    capture_io(fn -> assert Mix.Tasks.ExCuter.run(~w(Sample divide [10,^5])) == :ok end)
  end

  test "with no module, tests the project" do
    # Only one shard of the project's functions is searched, and only to a depth of 1.
    words = ~w(--depth 1 --shard 1/1000 --no-fuzz --no-confirm --timeout 600000)

    output =
      capture_io(fn ->
        try do
          Mix.Tasks.ExCuter.run(words)
        catch
          :exit, {:shutdown, status} -> assert status in [1, 3]
        end
      end)

    assert output =~ ~r/^\d+ functions/
  end

  test "refuses bad usage" do
    for {words, message} <- [
          {~w(Sample divide), ~r/usage/},
          {~w(Sample safe 0), ~r/must be a list/},
          {~w(Sample safe [0), ~r/not valid Elixir/},
          {~w(Sample safe [0] --timeout soon), ~r/milliseconds/}
        ] do
      assert_raise Mix.Error, message, fn -> Mix.Tasks.ExCuter.run(words) end
    end
  end
end
