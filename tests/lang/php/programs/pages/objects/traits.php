<?php
// request: a=1
// never: <B>
trait A { function hi() { return '<A>'; } static $n = '<sn>'; abstract function name();
    function card() { return '<card>' . $this->name(); } static function mk() { return new static; } }
trait B { function hi() { return '<B>'; } function bye() { return '<dead1>'; } }
trait C { use A; }
class U { use A, B { A::hi insteadof B; B::hi as protected hello; } function name() { return '<u>'; }
    function bye() { return '<bye>' . $this->hello(); } }
class V { use C; function name() { return '<v>'; } }
$u = U::mk(); echo $u->hi(), $u->bye(), $u->card(), U::$n, (new V)->card();
