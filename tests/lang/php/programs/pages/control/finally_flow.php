<?php
// request: a=1
// request: b=1
// never: <t><x><fin>
function f() { foreach ([1, 2] as $i) { try { if ($i == 1) continue; return '<r>'; } finally { echo '<f>'; } }
    return '<dead1>'; } echo f();
try { try { throw new LogicException('<inner>'); } finally { echo '<cleanup>'; } echo '<dead2>'; }
catch (Exception $e) { try { throw new RuntimeException('<outer>', 0, $e); }
    catch (RuntimeException $r) { echo $r->getMessage(), $r->getPrevious()->getMessage(); } }
$v = $_GET['a'] ?? null;
try { ob_start(); echo '<maybe>'; $v ?? throw new Exception; ob_end_flush(); }
catch (Exception) { ob_end_clean(); echo '<failed>'; }
try { echo '<t>'; if (isset($_GET['b'])) exit('<x>'); } finally { echo '<fin>'; }
