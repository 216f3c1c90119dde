<?php
error_reporting(E_ALL);
set_error_handler(function ($level, $message) { echo "{", $message, "}"; });
function show(...$values) { echo json_encode($values), "\n"; }
function attempt($case) { try { $case(); } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; } }

// Two copies go on sharing a reference that was alive when they parted.
attempt(function () { $a = [1, 2]; $r = &$a[0]; $b = $a; $b[0] = 9; unset($r); $b[0] = 7; show($a, $b); });
attempt(function () { $a = [1, 2]; $r = &$a[0]; $b = $a; unset($r); $b[0] = 7; show($a, $b); });
attempt(function () { $a = [[1, 2], [3, 4]]; foreach ($a as [&$x, $y]) $x++; show($a); });
attempt(function () { $a = [1, [2, 3]]; [$x, [&$y]] = $a; $y++; show($a); });
attempt(function () { [$x, $y] = [1, 2]; foreach ([&$x, &$y] as &$v) $v *= 2; show($x, $y); });
// A loop by reference keeps its place.
attempt(function () { $a = [1, 2, 3, 4]; foreach ($a as &$v) { echo $v; if ($v === 1) array_shift($a); } show($a); });
attempt(function () { $a = [1, 2, 3]; foreach ($a as &$v) { echo $v; if ($v === 1) $a = [7, 8, 9]; } });
attempt(function () { $a = [1, 2, 3, 4]; foreach ($a as &$v) { echo $v; if ($v === 2) array_splice($a, 1, 1); } });
attempt(function () { $a = [1, 2, 3]; foreach ($a as &$v) { echo $v; if ($v === 2) array_unshift($a, 0); } });
class Totals { public static int $count = 0; }
attempt(function () { $r = &Totals::$count; $r = '4'; show(Totals::$count); });
attempt(function () { $text = 'ab'; $text[0]++; });
attempt(function () { $text = 'ab'; $r = &$text[0]; });

function two() { yield 1; yield 2; }
attempt(function () { $g = two(); foreach ($g as $v); foreach ($g as $v); });
attempt(function () { $g = two(); $g->next(); $g->rewind(); });
attempt(fn() => two()->getReturn());
show(define('ONCE', 1), define('ONCE', 2), (array) new ArrayObject(['a' => 1]));

attempt(function () { $a = [3, 1, 2]; foreach ($a as &$v) { echo $v; if ($v === 3) sort($a); } });
class Single { public ?string $text = null; private function __clone() {} }
attempt(function () { $one = new Single; $one->text['k'] = 1; });
attempt(fn() => clone new Single);
function pair($a, $b = 1) {}
attempt(fn() => pair(b: 2));
attempt(fn() => 'a' . function () {});
attempt(fn() => random_int(2, 1));
show('1e1000' == '1e1001');
