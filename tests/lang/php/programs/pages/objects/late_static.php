<?php
// request: t=1
// request: t=0
// never: <table><li>
abstract class Model { const WRAP = '<dead0>'; protected static string $cell = '<td>';
    static array $cache = [];
  static function all() { return static::WRAP . static::$cell . static::extra(); }
  static function extra() { return '<x>'; } }
class A extends Model { const WRAP = '<table>'; } class B extends Model { const WRAP = '<ul>';
    protected static string $cell = '<li>'; static function extra() { return parent::extra() . '<y>'; } }
$c = $_GET['t'] ? A::class : B::class; echo $c::all();
