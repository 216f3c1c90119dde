<?php
// request: r=2&c=3
// request: r=0&c=0
// never: <table><tr><td></tr></table>
// never: <table><td></td></table>
function table($r, $c) { $h = '<table>'; for ($i = 0; $i < $r; $i++) { $h .= '<tr>';
    for ($j = 0; $j < $c; $j++) $h .= $i === $j ? '<th></th>' : '<td></td>'; $h .= '</tr>'; }
    return $h . '</table>'; }
echo table((int)$_GET['r'], (int)$_GET['c']);
