<?php
// request: a=1
// request: b=1
// never: <inner><outer>
ob_start(); echo '<outer>'; ob_start(); echo '<inner>'; $in = ob_get_contents(); ob_end_clean(); echo "[$in]";
ob_end_flush();
ob_start(); echo '<lost1>'; ob_clean(); echo '<kept>'; ob_flush(); echo '<lost2>'; ob_end_clean();
ob_start(fn($s) => str_replace('{x}', '<x>', $s)); echo '<cb>{x}'; ob_end_flush();
ob_start(fn($s) => '<replaced>'); echo '<lost3>'; ob_end_flush();
ob_start(); echo '<maybe>'; if (isset($_GET['a'])) ob_end_clean(); else ob_end_flush();
if (ob_get_level() > 5) echo '<dead>';
ob_start(); echo '<gf>'; $s = ob_get_flush(); echo $s;
ob_start(); echo '<left open>';
