<?php
function open($t, $a = '') { echo "<$t$a>"; }
function close($t) { echo "</$t>"; }
function wrap($t, $s) { return "<$t>$s</$t>"; }
echo '<html><body>';
open('div'); open('p'); close('p'); close('div');
echo wrap('b', wrap('i', 'x'));
$t = in_array($_GET['t'], ['h1', 'h2'], true) ? $_GET['t'] : 'h3';
echo "<$t>x</$t>";
$u = $_GET['u'] ?? '';
if ($u === 'div') echo "<$u>x</div>";
echo strtoupper('<b>x</b>'), str_replace('<b>', '<i>', '<b>x</i>'), strip_tags('<b>x'), htmlspecialchars('<div>');
echo '<div>' . nl2br(htmlspecialchars($u)) . '</div>';
echo '<main>';
echo '<span>' . str_replace('a', '<b>a</b>', htmlspecialchars($u)); // BUG unclosed-tag
echo '</main><main>';
echo '<label>' . preg_replace('/(a+)/', '<b>$1</b>', htmlspecialchars($u)); // BUG unclosed-tag
echo '</main>';
echo '</article>'; // BUG stray-end-tag
echo '</body></html>';
