<?php
// request: a=1&b=1
// request: b=1
// request: n=2
// never: <a></a></a>
class T { function __construct(public $n) { echo "<$n>"; } function __destruct() { echo "</$this->n>"; } }
function maybe($k) { if (isset($_GET[$k])) $t = new T($k); echo '<in>'; }
maybe('a'); maybe('b');
if (isset($_GET['a'])) { $x = new T('x'); if (isset($_GET['b'])) $x = null; }
echo '<end>';
