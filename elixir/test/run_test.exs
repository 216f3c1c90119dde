defmodule InTestFile do
  def check(x), do: if(InTestFile.Helper.double(x) == 14, do: raise("seven"), else: :ok)
end

defmodule InTestFile.Helper do
  def double(x), do: 2 * x
end

defmodule ExCuter.RunTest do
  use ExUnit.Case, async: true

  test "one input for each failing path" do
    assert {:errors, [[_, 0]]} = ExCuter.run(Sample, :divide, [10, 5])
    assert {:errors, [_]} = ExCuter.run(Sample, :either, [0], max_errors: 1)
  end

  test "the depth is a bound, not a cut" do
    assert {:ok, %{complete: false}} = ExCuter.run(Sample, :count, [[1]], depth: 4)
  end

  test "a search that is cut short is an error" do
    assert {:error, {:incomplete, :unsupported, _}} = ExCuter.run(Sample, :read, [0])
  end

  test "bad input says what is wrong" do
    assert {:error, {:bad_input, message}} = ExCuter.run(Sample, :devide, [1, 2])
    assert message =~ "divide"
    assert {:error, {:bad_input, "there is no module Nowhere"}} = ExCuter.run(Nowhere, :f, [])
  end

  test "options reach the engine" do
    assert {:ok, info} =
             ExCuter.run(Sample, :either, [0], allow: [ArgumentError], timeout: 30_000)

    assert Enum.any?(info.assumptions, &(&1 =~ "ArgumentError"))
  end

  test "a pinned argument does not vary" do
    assert {:ok, %{complete: true, paths: 1}} = ExCuter.run(Sample, :divide, [10, ExCuter.pin(5)])
    assert {:errors, [[x, _]]} = ExCuter.run(Sample, :mapped, [0, ExCuter.pin(&abs/1)])
    assert abs(x) == 10
  end

  test "the application's configuration is seen" do
    Application.put_env(:ex_cuter, :limit, 977)
    assert ExCuter.run(Sample, :limited, [0]) == {:errors, [[977]]}
  end

  test "modules of a test file, and of OTP, can be tested" do
    assert ExCuter.run(InTestFile, :check, [0]) == {:errors, [[7]]}
    assert {:errors, [[_, _] | _]} = ExCuter.run(:lists, :nth, [1, [1]], depth: 4)
  end

  test "the engine's JSON is read" do
    assert ExCuter.JSON.decode(
             ~S({"a": [1, -2.5e-3, 1e20, null, true], "b\n\u001b": {"é\"": []}})
           ) ==
             %{"a" => [1, -0.0025, 1.0e20, nil, true], "b\n\e" => %{"é\"" => []}}
  end
end
