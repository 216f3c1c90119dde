<?php
// request: i[]=1&i[]=x&i[]=2
// never: <ul><li></ul>
function item($i) { if (!is_numeric($i)) throw new InvalidArgumentException('<bad>'); return '<ok>'; }
echo '<ul>';
foreach ($_GET['i'] as $i) { echo '<li>'; try { echo item($i); }
    catch (InvalidArgumentException $e) { echo $e->getMessage(); continue; }
    catch (RuntimeException $e) { echo '<dead>'; } finally { echo '</li>'; } }
echo '</ul>';
