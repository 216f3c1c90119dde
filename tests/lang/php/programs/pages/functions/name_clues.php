<?php
// A name that is partly unknown fits only those that hold all of its known parts.
// request: old=draft&new=live
// request: old=a&new=b
// never: <dead>
function publish() { echo '<published>'; }
function other() { echo '<dead>'; }
$hooks = ['draft_to_live' => 'publish', 'save_post' => 'other', 'to_do' => 'other'];
$name = $_GET['old'] . '_to_' . $_GET['new'];
if (isset($hooks[$name])) $hooks[$name]();
