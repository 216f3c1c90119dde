<?php
// request: s=on
// request: s=off
// request: s=zz
// never: <green>off
enum St: string implements JsonSerializable { case On = 'on'; case Off = 'off'; const DEF = self::Off;
  function badge(): string { return match ($this) { self::On => '<green>', self::Off => '<red>' }; }
  static function d() { return self::DEF; }
  function jsonSerialize(): mixed { return '<dead>'; } }
enum Suit { case H; case S;
    function t() { return match ($this) { Suit::H => '<h>', Suit::S => '<s>', default => '<dead2>' }; } }
$s = St::tryFrom($_GET['s']) ?? St::d();
echo $s->badge(), $s->value;
foreach (Suit::cases() as $c) echo $c->t(), $c->name;
if (St::from('on') !== St::On) echo '<dead3>';
