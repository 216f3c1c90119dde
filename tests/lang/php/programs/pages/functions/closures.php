<?php
// request: a=1
// request: b=1
// never: <b><i>x</b></i>
function wrap($tag) { return function ($s) use ($tag) { return "<$tag>$s</$tag>"; }; }
$compose = fn(callable ...$fs) => fn($x) => array_reduce($fs, fn($c, $f) => $f($c), $x);
echo $compose(wrap('i'), wrap('b'))('x');
$v = '<early>'; $f = function () use ($v) { echo $v; }; $v = '<lost>'; $f();
$out = ''; $add = function ($s) use (&$out) { $out .= $s; };
$add('<p>'); if (isset($_GET['a'])) $add('<q>'); echo $out;
$unused = function () { echo '<dead>'; };
class A { private $s = '<secret>'; }
$peek = function () { return $this->s; };
echo Closure::bind($peek, new A, A::class)(), $peek->call(new A), $peek->bindTo(new A, 'A')();
$fact = function ($n) use (&$fact) { return $n ? '<r>' . $fact($n - 1) : ''; }; echo $fact(3);
echo (static fn() => '<iife>')();
$u = strtoupper(...); echo $u('<up>');
