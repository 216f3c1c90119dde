<?php
// request: a=1
// request: b=1
// never: <dbg><t><arr><cc><off>
const T = '<t>'; define('DEBUG', isset($_GET['a'])); define('OFF', false);
const L = ['a' => '<arr>', 'b' => '<lost>'];
class C { const A = '<cc>'; const B = self::A . ''; final public const Z = '<z>'; }
if (DEBUG) echo '<dbg>'; echo T, L['a'], C::B; echo DEBUG ? '<on>' : '<off>';
if (OFF) echo '<dead1>'; if (!defined('T')) echo '<dead2>'; if (defined('NOPE')) echo '<dead3>';
defined('T') or define('T', '<dead4>'); echo constant('C::Z'), PHP_EOL, __LINE__, basename(__FILE__);
if (!function_exists('strlen')) echo '<dead5>'; if (class_exists('Nope')) echo '<dead6>';
if (method_exists('C', 'x')) echo '<dead7>';
