<?php
class Base {
    public $a = 1, $b = 2, $c = 3, $d = 4, $e = 5, $f = 6;
    function inherited() { return "<i>$this->f</i>"; }
}
