<?php
// request: a=1
// request: b=1
// never: <p><b>x</p></b>
class H { static function __callStatic($t, $a) { return "<$t>" . implode('', $a) . "</$t>"; } }
echo H::p(isset($_GET['a']) ? H::b('x') : 'y');
class Proxy { function __construct(private $o) {}
    function __call($m, $a) { return '<w>' . $this->o->$m(...$a); }
    function __get($n) { return $this->o->$n; } }
class Real { public $p = '<rp>'; function hi($x) { return "<hi>$x"; } function no() { return '<dead>'; } }
$p = new Proxy(new Real);
echo $p->hi('<arg>'), $p->p, call_user_func([$p, 'hi'], 1),
    is_callable([$p, 'zz']) ? '<callable>' : '<dead2>';
class Kid extends Real { function hi($x) { return parent::hi($x) . static::class; } } echo (new Kid)->hi(2);
