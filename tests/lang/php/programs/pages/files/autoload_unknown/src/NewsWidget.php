<?php class NewsWidget { function show() { echo '<news>'; } }
