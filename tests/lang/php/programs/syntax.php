<!DOCTYPE html>
<?php
use A\B as C; use D\{E, function f, const G};
const X = 0x1F + 0b11 - 0o17 * 017 + 1_000.5e-3 + 9223372036854775808 + .5;
#[Attribute(['<a>'])]
abstract class Shape extends C implements E {
    use T, U { T::m insteadof U; m as protected n; }
    final public const SIDES = 3, list = [1, ...self::MORE];
    var $old, $older = 1;
    public function __construct(private readonly (E&C)|null $e = new E(1), int &...$rest) {}
    abstract static function &print(?int $a): static;
}
enum Suit: string { case Hearts = 'h'; const Wild = self::Hearts; }
function counter($n) {
    static $calls = 0, $other;
    global $$n, ${'x' . $n};
    $sent = yield $n => yield;
    yield from [$a, [, 'k' => &$b]] = list(, $c) = $n;
}
$a = !$b = -$c ** 2 instanceof C ?: $d ?? $e ?? $f and print @(int) $g . 1 + 2 << 3 or throw new $h->i[0];
$a = $b ? ($c ? 1 : 2) : $d = &$e xor isset($f, $g[1]) && isset($h) || empty($i);
$r = $o?->p->q(...)->{'r'}[0]::$s::T::class . A::$m() . A::$$n . $f()(name: 1, ...$rest) . $$v['k'];
$fn = static fn($x) => $x + $y and function () use (&$z): void {};
echo "a\x41\101\u{20ac}\e\q\$ $a[0] $a[-1] $a[k] $a[$i] $o->p->q $o?->p {$a['k']->m("$in")} ${b} ${c[1]} ${d . 'e'} \{$x}";
echo 'it\'s \n \\', `ls $dir`, b"bytes", <<<A
      indented $a
        more {$b[<<<'B'
  raw $c \n
  B]} \"
      AB
      A, <<<"EMPTY"
EMPTY;
if ($a): ?>one<?php elseif ($b): ?>two<?= $c, 1 ?>
<?php else: switch ($a): case 1; default: break 1; endswitch; endif;
if ($a) if ($b) f(); else g(); else if ($c) h(); else if ($d): i(); endif;
for ($i = 0, $j = 1;; $i++, --$j) do continue; while (0);
foreach ($a as $k => [$x, $y]): unset($x, $y[0],); endforeach; // comment ?>html<?php
try { goto end; } catch (A | B) {} catch (C $e) { die; } finally { exit(1); }
end: echo match (true) { $a, $b, => 1, default => new class(1) extends A { function f() {} } };
require_once $a . '.php' or clone $b->c;
