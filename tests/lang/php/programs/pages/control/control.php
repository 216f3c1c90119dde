<?php
// request: a=1&n=2
// request: a=2&n=0
// never: <a>
for ($i = 0; $i < 3; $i++) { foreach ([1, 2, 3] as $j) { if ($j == 2) continue 2; if ($i == 2) break 2;
    if ($j == 3) echo '<dead1>'; echo '<c>'; } echo '<dead2>'; }
$k = 0; do { echo '<do>'; } while ($k > 0);
while (false) echo '<dead3>';
goto skip; echo '<dead4>'; skip: echo '<skip>';
$i = 0; again: echo '<again>'; if (++$i < 2) goto again;
switch (3) { case 1: echo '<dead5>'; default: echo '<def>'; case 2: echo '<fall>'; break;
    case 4: echo '<dead6>'; }
switch (true): case $_GET['a'] === '1': echo '<one>'; break; case $_GET['a'] === '1': echo '<dead7>';
endswitch;
false and print '<dead8>'; true or print '<dead9>'; echo null ?? '<nc>', 'x' ?? '<dead10>', '' ?: '<el>';
$o = null; echo $o?->f('<dead11>');
$n = (int)$_GET['n']; while (true) { if ($n-- <= 0) break; echo '<w>'; }
function r() { return '<r>'; echo '<dead12>'; } echo r();
die('<die>'); ?><dead13>
