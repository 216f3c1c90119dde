<?php
// request: n=5
// request: n=0
// never: <tr class=odd></td>
$n = (int)$_GET['n']; $i = 0; $html = '';
while ($i < $n) { $html .= $i++ % 2 ? '<tr class=odd>' : '<tr class=even>'; $html .= '</tr>'; }
echo $html === '' ? '<empty>' : $html;
