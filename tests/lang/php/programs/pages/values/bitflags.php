<?php
// request: a=1
// request: b=1
// never: <b><i></b>
const BOLD = 1, ITALIC = 2, UNDER = 4; $f = BOLD; if (isset($_GET['a'])) $f |= ITALIC;
if ($f & BOLD) echo '<b>'; if ($f & ITALIC) echo '<i>'; if ($f & UNDER) echo '<dead>';
if ($f & ITALIC) echo '</i>'; echo '</b>';
$count = 0; foreach (['a', 'b', 'c'] as $k) if (isset($_GET[$k])) $count++; if ($count > 3) echo '<dead2>';
