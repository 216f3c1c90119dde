<?php
// request: a=1
// request: b=1
// never: <b>x</i>
class Style { public $open = '<i>'; public $close = '</i>'; function bold() { $this->open = '<b>';
    $this->close = '</b>'; } }
$s = new Style; $t = $s; $copy = clone $s; if (isset($_GET['a'])) $t->bold();
echo $s->open, 'x', $s->close, $copy->open;
if ($s == $copy && isset($_GET['zz'])) echo '<same>';
class P { private $v = '<pv>'; function p() { return $this->v; } } class Q extends P { private $v = '<qv>';
    function q() { return $this->v; } } $q = new Q; echo $q->p(), $q->q();
