<?php
// request: a=1&n=2
// request: n=0
// never: <a></a><in>
class T { function __construct(public $n, public $child = null) { echo "<$n>"; }
    function __destruct() { echo "</$this->n>"; } function m() { echo '<m>'; return $this; } }
function make() { return new T('a'); } function inner() { echo '<in>'; }
function two($x, $y) { echo '<two>'; }
two(make(), inner());
(new T('tmp'))->m()->m();
$keep = new T('k'); $alias = $keep; unset($keep); echo '<still>'; if (isset($_GET['a'])) $alias = null;
echo '<after>';
for ($i = 0; $i < (int)$_GET['n']; $i++) { $t = new T('li'); unset($t); }
class R { static $held; } R::$held = new T('static');
$first = new T('first'); $second = new T('second', new T('child'));
