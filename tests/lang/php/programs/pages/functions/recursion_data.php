<?php
// request: a=1
// request: b=1
// never: <ul><li>A<ul><li>B</li></ul></ul>
class Node { function __construct(public $t, public array $k = []) {}
    function html(): string { return "<li>$this->t" . ($this->k ? '<ul>' . implode('', array_map(fn(Node $n) => $n->html(), $this->k)) . '</ul>' : '') . '</li>'; } }
$t = new Node('A', [new Node('B', [new Node('C', [new Node('D', [new Node('E')])])]), new Node('F')]);
if (isset($_GET['a'])) $t->k[] = new Node('<em>');
echo '<ul>', $t->html(), '</ul>';
function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); } echo fib(15) === 610 ? '<ok>' : '<dead>';
