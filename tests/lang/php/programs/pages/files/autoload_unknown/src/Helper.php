<?php class Helper { function show() { echo '<dead>'; } }
