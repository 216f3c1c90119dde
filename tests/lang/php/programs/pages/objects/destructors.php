<?php
// request: a=1
// request: b=1
// never: </div><div><p>
class Tag { function __construct(private $n) { echo "<$n>"; }
    function __destruct() { echo "</{$this->n}>"; } }
function f() { $t = new Tag('span'); echo '<in>'; }
$page = new Tag('div');
f();
$x = new Tag('b'); unset($x);
$y = new Tag('i'); $y = null;
echo '<p>';
